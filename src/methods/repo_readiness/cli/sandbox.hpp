#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace merit::cli {

// A temporary folder, and programs that work in it. Neither outlives the command, even if that is killed outright: a
// second process waits for its end, and clears up.
class Sandbox {
public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  struct Outcome {
    std::optional<int> status; // nothing if its time ran out
    std::string output;        // the start of each
    std::string errors;
  };
  // With no shell, terminal or input. The status is 127 if there is no such program.
  [[nodiscard]] Outcome run(std::vector<std::string> words, std::vector<std::string> environment, double seconds) const;

private:
  void end() const;

  std::filesystem::path folder_;
  int lifeline_ = -1; // a socket to the watcher, which takes the id of the process group that is running
  pid_t watcher_ = -1;
};

} // namespace merit::cli
