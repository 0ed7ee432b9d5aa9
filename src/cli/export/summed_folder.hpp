// An export's folder, which ends with a list of its files' checksums.
#pragma once

#include <map>
#include <optional>

#include "cli/output_folder.hpp"
#include "cli/sha256.hpp"

namespace merit::cli {

class SummedFolder {
public:
  // Made only if something is written to it.
  class File {
  public:
    File(SummedFolder& folder, std::string name) : folder_(folder), name_(std::move(name)) {}

    void write(std::string_view bytes);
    void close();

  private:
    void flush();

    SummedFolder& folder_;
    std::string name_;
    std::string waiting_;
    std::optional<OutputFile> file_;
    Sha256 hash_;
  };

  explicit SummedFolder(const std::string& path) : folder_(path, "export") {}

  void write(const std::string& name, std::string_view bytes);
  void commit();

private:
  OutputFolder folder_;
  std::map<std::string, std::string> checksums_;
};

} // namespace merit::cli
