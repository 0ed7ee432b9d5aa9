#pragma once

#include "methods/repo_readiness/detector.hpp"

namespace merit::cli {

struct Scan {
  signals::Findings findings;
  std::optional<std::string> commit; // the one scanned, or the one that a working tree has checked out
  std::string folder_name = {};
  std::string name = {}; // from the remote, or else the folder's
};

// Scans a working tree, a bare repository or a plain folder; with a revision, that commit.
Scan scan_path(const std::string& path, const std::optional<std::string>& revision);

struct Remote;
// Scans a shallow clone of its head, or of a revision.
Scan scan_remote(const Remote& remote, const std::optional<std::string>& revision);

} // namespace merit::cli
