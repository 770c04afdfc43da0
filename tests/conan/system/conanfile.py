"""Offers the system's Bullet or Highway under the names that ConanCenter's recipe has.

With it, ./dev conan needs no remote. The name and the version are given to `conan create`.
"""

from typing import Any

from conan import ConanFile
from conan.tools.gnu import PkgConfig


class SystemLibrary(ConanFile):
    package_type = "shared-library"
    options: Any = {"shared": [True], "double_precision": [True, False]}
    default_options = {"shared": True, "double_precision": False}
    build_policy = "missing"

    def package_info(self) -> None:
        self.cpp_info.includedirs = []
        self.cpp_info.libdirs = []
        self.cpp_info.bindirs = []
        if self.name == "highway":
            module = "libhwy"
            self.cpp_info.set_property("cmake_target_name", "highway::hwy")
        else:
            is_double = self.options.get_safe("double_precision")
            module = "bullet-float64" if is_double else "bullet"
            self.cpp_info.set_property("cmake_file_name", "Bullet")
            self.cpp_info.set_property("cmake_target_name", "Bullet::Bullet")
        PkgConfig(self, module).fill_cpp_info(self.cpp_info, is_system=True)
