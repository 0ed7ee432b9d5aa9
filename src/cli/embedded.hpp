// Files that the build puts into the command: each method's formula.json, and all of src/cli that is not C++.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace merit::cli {

struct EmbeddedFile {
  std::string_view path; // from the project's root
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) {
      return file.bytes;
    }
  }
  throw std::logic_error("the command was built without " + std::string(path));
}

} // namespace merit::cli
