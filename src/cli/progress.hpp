#pragma once

#include <iostream>

#include "cli/terminal.hpp"

namespace merit::cli {

// One line on standard error that is written over, and gone at the end of the scope. Only on a terminal.
class Progress {
public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { show(""); }

  void show(const std::string& text) {
    if (is_terminal(std::cerr) && width_ + text.size() > 0) {
      std::cerr << '\r' + std::string(width_, ' ') + '\r' + text;
      width_ = text.size();
    }
  }

private:
  std::size_t width_ = 0;
};

} // namespace merit::cli
