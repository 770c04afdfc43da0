"""The Conan 2 recipe. `conan create .` builds the package and floats a raft with it."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.errors import ConanInvalidConfiguration
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy, rmdir


class BtFluid(ConanFile):
    name = "bt_fluid"
    description = "Water and air for Bullet Physics"
    license = "Zlib"
    topics = ("physics", "bullet", "buoyancy", "aerodynamics", "games")
    package_type = "library"
    # Conan replaces these two with objects of its own.
    settings: Any = "os", "arch", "compiler", "build_type"
    options: Any = {"shared": [True, False]}
    default_options = {"shared": False}
    generators = "CMakeDeps"
    exports_sources = "CMakeLists.txt", "LICENSE", "bt_fluid/*", "cmake/*"
    test_package_folder = "tests/conan/test_package"

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "bt_fluid", "version.h").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"#define BT_FLUID_VERSION_[A-Z]+ (\d+)", header))

    def requirements(self) -> None:
        # The library reads Bullet's members, so it is built again for any change of Bullet's
        # package, such as that of its option double_precision.
        self.requires(
            "bullet3/[>=2.89 <4]",
            transitive_headers=True,
            transitive_libs=True,
            package_id_mode="full_package_mode",
        )
        self.requires("highway/[>=1.0.3 <2]")

    def validate(self) -> None:
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 17)
        bullet = self.dependencies["bullet3"]
        if self.options.get_safe("shared") and not bullet.options.get_safe("shared"):
            raise ConanInvalidConfiguration(
                "A shared bt_fluid needs a shared Bullet; add -o 'bullet3/*:shared=True'."
            )

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(
            BT_FLUID_DEMOS=False, BT_FLUID_TESTS=False, BT_FLUID_BULLET_CONFIG=True
        )
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        package = Path(self.package_folder)
        copy(self, "LICENSE", self.source_folder, package / "licenses")
        rmdir(self, package / "lib" / "cmake")
        rmdir(self, package / "share")

    def package_info(self) -> None:
        is_double = self.dependencies["bullet3"].options.get_safe("double_precision")
        self.cpp_info.libs = ["bt_fluid"]
        self.cpp_info.defines = [f"BT_FLUID_SCALAR_SIZE={8 if is_double else 4}"]
        if self.options.get_safe("shared"):
            self.cpp_info.defines.append("BT_FLUID_SHARED")
        if self.settings.get_safe("os") in ("Linux", "FreeBSD"):
            self.cpp_info.system_libs = ["m", "pthread"]
