#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "bt_fluid/environment.h"

namespace {

struct Row {
    std::string name;
    std::int64_t order = INT64_MAX;
    std::map<std::string, double> best;  ///< Nanoseconds, by counter.

    std::string group() const { return name.substr(0, name.find('/')); }
    /// NaN where it was not measured.
    double timeOf(const std::string& counter) const {
        const auto found = best.find(counter);
        return found == best.end() ? NAN : found->second;
    }
};

void printCell(double value, int decimals) {
    if (std::isnan(value)) {
        std::printf("%10s", "");
    } else {
        std::printf("%10.*f", decimals, value);
    }
}

void printGroup(const std::vector<Row>& rows) {
    const char* const peers[] = {"Jolt", "Bullet", "Baseline"};
    std::map<std::string, double> logSums;
    std::printf("\n");
    for (const Row& row : rows) {
        std::printf("%-28s", row.name.c_str());
        printCell(row.timeOf("bt_fluid"), 0);
        for (const char* peer : peers) {
            const double ratio = row.timeOf("bt_fluid") / row.timeOf(peer);
            printCell(row.timeOf(peer), 0);
            printCell(ratio, 2);
            logSums[peer] += std::log(ratio);
        }
        std::printf("\n");
    }
    if (rows.size() < 2) return;
    std::printf("%-38s", "  geometric mean");
    for (const char* peer : peers) {
        printCell(NAN, 0);
        printCell(std::exp(logSums[peer] / double(rows.size())), 2);
    }
    std::printf("\n");
}

void printComparisons(const std::vector<Row>& rows) {
    if (rows.empty()) return;
    std::printf("\n%68s%10s%10s\n", "first", "second", "ratio");
    for (const Row& row : rows) {
        std::printf("%-58s", row.name.c_str());
        printCell(row.timeOf("first"), 0);
        printCell(row.timeOf("second"), 0);
        printCell(row.timeOf("first") / row.timeOf("second"), 3);
        std::printf("\n");
    }
}

/// Keeps the best round of every row, and prints them as one table.
class Table : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context&) override {
        std::printf("%s; %s; %s-precision Bullet %d.%02d\n", BT_FLUID_PROCESSOR,
                    std::string(bt_fluid::instructionSet()).c_str(),
                    sizeof(btScalar) == sizeof(float) ? "single" : "double",
                    BT_BULLET_VERSION / 100, BT_BULLET_VERSION % 100);
        std::printf(
            "Nanoseconds a body a substep, in the best round. Ratios are ours to theirs.\n");
        std::printf("Jolt is its ApplyBuoyancyImpulse; Bullet is its own step, without ours.\n");
        std::printf(
            "In a group named A_to_B, the baseline is B. Heights are timed by the point.\n");
        std::fflush(stdout);
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            Row& row = rows_[run.run_name.function_name];
            row.name = run.run_name.function_name;
            row.order = std::min(row.order, run.family_index);
            for (const auto& [counter, time] : run.counters) {
                row.best[counter] = std::fmin(row.timeOf(counter), time.value);
            }
        }
    }

    void Finalize() override {
        std::vector<Row> rows;
        std::vector<Row> comparisons;
        for (const auto& [name, row] : rows_) {
            (row.best.count("first") > 0 ? comparisons : rows).push_back(row);
        }
        const auto inOrder = [](const Row& a, const Row& b) { return a.order < b.order; };
        std::sort(rows.begin(), rows.end(), inOrder);
        std::sort(comparisons.begin(), comparisons.end(), inOrder);

        std::printf("\n%38s%10s%10s%10s%10s%10s%10s", "bt_fluid", "Jolt", "ratio", "Bullet",
                    "ratio", "Baseline", "ratio");
        for (auto first = rows.begin(); first != rows.end();) {
            const auto last = std::find_if(
                first, rows.end(), [&](const Row& row) { return row.group() != first->group(); });
            printGroup({first, last});
            first = last;
        }
        printComparisons(comparisons);
    }

private:
    std::map<std::string, Row> rows_;
};

}  // namespace

int main(int argc, char** argv) {
    // Shuffled rounds spread a spell of load over both sides. The caller's options come last and
    // win.
    char rounds[] = "--benchmark_repetitions=10";
    char shuffled[] = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments{argv[0], rounds, shuffled};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    int count = int(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

    // Consoles and most players' machines have nothing wider. Other processors keep their best.
    bt_fluid::pinInstructionSet("AVX2");
    Table table;
    return benchmark::RunSpecifiedBenchmarks(&table) > 0 ? 0 : 1;
}
