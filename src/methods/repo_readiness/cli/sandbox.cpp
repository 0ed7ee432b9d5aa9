#include "methods/repo_readiness/cli/sandbox.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <random>
#include <thread>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"

namespace merit::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

[[noreturn]] void refuse(const std::string& attempt, int fault = errno) {
  throw Error(sqlstate::not_ready, "could not " + attempt + ": " + std::strerror(fault),
              "Temporary folders go in TMPDIR, or else in /tmp.");
}

// It is named before it is made, so that at no moment is it unwatched.
fs::path unused_path() {
  const char* given = std::getenv("TMPDIR");
  std::random_device random;
  std::uniform_int_distribution<std::uint64_t> any;
  return fs::absolute(given != nullptr && *given != '\0' ? given : "/tmp") / ("merit-" + std::to_string(any(random)));
}

[[noreturn]] void watch(int lifeline, const fs::path& folder) {
  setsid();
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    std::ignore = std::signal(signal, SIG_IGN);
  }
  dup2(lifeline, STDIN_FILENO);
  // Above all the connection to the server, whose locks must end with the command.
  closefrom(STDERR_FILENO + 1);
  pid_t group = 0;
  while (read(STDIN_FILENO, &group, sizeof group) > 0) {
  }
  if (group > 0) {
    kill(-group, SIGKILL);
  }
  // A program that is dying may still add a file.
  std::error_code fault;
  for (int tries = 0; tries < 50 && (fs::remove_all(folder, fault), fault); ++tries) {
    std::this_thread::sleep_for(20ms);
  }
  _exit(0);
}

void tell(int lifeline, pid_t group) { send(lifeline, &group, sizeof group, MSG_NOSIGNAL); }

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

bool open_as(int descriptor, const char* path, int flags) {
  return dup2(open(path, flags | O_CLOEXEC, S_IRUSR | S_IWUSR), descriptor) == descriptor;
}

std::string start_of(const fs::path& file) {
  std::string text(4096, '\0');
  text.resize(static_cast<std::size_t>(std::ifstream(file).read(text.data(), std::ssize(text)).gcount()));
  return text;
}

// It is left to be reaped, so that its group's id is not yet free for another.
bool ends_within(pid_t child, double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  siginfo_t ended{};
  while (waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0) {
    if (std::chrono::steady_clock::now() >= deadline) {
      return false;
    }
    std::this_thread::sleep_for(2ms);
  }
  return true;
}

} // namespace

Sandbox::Sandbox() : folder_(unused_path()) {
  std::ignore = std::signal(SIGCHLD, SIG_DFL); // If it is ignored, no status can be had.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0 || (watcher_ = fork()) < 0) {
    refuse("start a process");
  }
  if (watcher_ == 0) {
    close(ends[1]);
    watch(ends[0], folder_);
  }
  close(ends[0]);
  lifeline_ = ends[1];
  if (mkdir(folder_.c_str(), S_IRWXU) != 0) {
    const int fault = errno;
    kill(watcher_, SIGKILL);
    end();
    refuse("make a folder in " + quote(folder_.parent_path().native()), fault);
  }
}

Sandbox::~Sandbox() { end(); }

void Sandbox::end() const {
  close(lifeline_);
  waitpid(watcher_, nullptr, 0);
}

Sandbox::Outcome Sandbox::run(std::vector<std::string> words, std::vector<std::string> environment,
                              double seconds) const {
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> variables = pointers_to(environment);
  const pid_t child = fork();
  if (child < 0) {
    refuse("start a process");
  }
  if (child == 0) {
    tell(lifeline_, setsid());
    constexpr int anew = O_WRONLY | O_CREAT | O_TRUNC;
    if (chdir(folder_.c_str()) == 0 && open_as(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        open_as(STDOUT_FILENO, "output", anew) && open_as(STDERR_FILENO, "errors", anew)) {
      execvpe(arguments[0], arguments.data(), variables.data());
    }
    _exit(errno == ENOENT ? 127 : 126);
  }
  const bool has_ended = ends_within(child, seconds);
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  tell(lifeline_, 0);
  int status = 0;
  waitpid(child, &status, 0);
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return {has_ended ? std::optional(code) : std::nullopt, start_of(folder_ / "output"), start_of(folder_ / "errors")};
}

} // namespace merit::cli
