// Writing many files into a folder that may hold the user's own.
#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <string>
#include <thread>

namespace merit::cli {

// Whether a relative path stays inside its folder, by its spelling alone.
bool stays_inside(const std::filesystem::path& path);

class OutputFile {
public:
  explicit OutputFile(const std::filesystem::path& path, std::string shown_as);
  void write(std::string_view bytes);
  void close();

private:
  void check() const;

  std::string shown_as_;
  std::ofstream stream_;
};

// Files wait in a hidden folder until commit(), so an error or a signal leaves things as they were. The list
// ".merit-KIND" names what the last commit wrote, and no file outside it is ever replaced or removed.
class OutputFolder {
public:
  OutputFolder(const std::string& path, const std::string& kind);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  OutputFile create(const std::string& name);
  void write(const std::string& name, std::string_view bytes);
  void commit();

private:
  void open();
  void discard() noexcept;
  void discard_on_signal();
  [[nodiscard]] bool has_plain_parents(const std::filesystem::path& name) const;
  void refuse_if_taken(const std::string& name) const;
  void save_list(const std::set<std::string>& names) const;

  std::filesystem::path root_;
  std::filesystem::path list_;
  std::filesystem::path staging_;
  std::filesystem::path outermost_made_;
  std::set<std::string> earlier_;
  std::set<std::string> written_;
  int lock_ = -1;
  std::mutex changing_;
  std::jthread signal_watcher_;
};

} // namespace merit::cli
