#include "methods/repo_readiness/cli/scan_path.hpp"

#include <csignal>

#include <sys/time.h>

#include "base/error.hpp"
#include "cli/terminal.hpp"
#include "methods/repo_readiness/cli/commit_tree.hpp"
#include "methods/repo_readiness/cli/disk_tree.hpp"
#include "methods/repo_readiness/cli/remote.hpp"
#include "methods/repo_readiness/project_name.hpp"

namespace merit::cli {
namespace {

namespace fs = std::filesystem;

// libgit2 would wait for ever on a named pipe among a repository's own files, or one that its
// settings include. A signal makes that open fail, and does not disturb reading from a disk.
class Impatience {
public:
  Impatience() {
    struct sigaction action {};
    action.sa_handler = [](int) {};
    sigaction(SIGALRM, &action, nullptr);
    ring_every(2);
  }
  Impatience(const Impatience&) = delete;
  Impatience& operator=(const Impatience&) = delete;
  ~Impatience() { ring_every(0); }

private:
  static void ring_every(time_t seconds) {
    const itimerval timer{{seconds, 0}, {seconds, 0}};
    setitimer(ITIMER_REAL, &timer, nullptr);
  }
};

fs::path canonical_folder(const std::string& path) {
  std::error_code fault;
  fs::path folder = fs::canonical(path, fault);
  if (fault || !fs::is_directory(folder, fault)) {
    throw Error(sqlstate::bad_value, fault ? fault.message() : "not a folder",
                "Give a working tree, a bare repository or a folder. Give a remote repository as a URL.");
  }
  return folder;
}

// A folder within a repository adds its path, so that the packages of one repository stay apart.
Scan named(Scan scan, const fs::path& folder, const Repository* repository) {
  scan.name = scan.folder_name = signals::name_of_folder(folder.native());
  if (repository != nullptr) {
    if (const std::string remote = signals::name_of_remote(repository->remote_url().value_or("")); !remote.empty()) {
      scan.name = remote + '/' + repository->prefix();
      scan.name.pop_back();
    }
  }
  return scan;
}

} // namespace

Scan scan_path(const std::string& path, const std::optional<std::string>& revision) {
  const fs::path folder = canonical_folder(path);
  const Impatience impatience;
  const bool scans_commit = revision || Repository::is_bare(folder);
  std::optional<Repository> repository;
  try {
    repository = Repository::around(folder);
  } catch (const Error& error) {
    if (scans_commit) {
      throw;
    }
    print_warning(printable(path + ": " + error.what()) + "; scanning a plain folder");
  }

  if (revision && !repository) {
    throw Error(sqlstate::bad_value, "not in a git repository", "Leave --rev out to scan a plain folder.");
  }
  if (repository && scans_commit) {
    CommitTree tree(*repository, revision.value_or("HEAD"));
    return named({survey(tree, path), tree.commit()}, folder, &*repository);
  }
  // No folder beside a bare repository is a part of it.
  if (repository && !repository->prefix().empty() && Repository::is_bare(repository->top())) {
    repository.reset();
  }
  DiskTree tree(folder, repository, path);
  const Repository* owner = repository && tree.is_in_repository() ? &*repository : nullptr;
  return named({survey(tree, path), owner != nullptr ? owner->head() : std::nullopt}, folder, owner);
}

Scan scan_remote(const Remote& remote, const std::optional<std::string>& revision) {
  const ShallowClone clone(remote, revision.value_or("HEAD"));
  const auto repository = Repository::around(clone.folder());
  if (!repository) {
    throw Error(sqlstate::not_ready, "the clone is gone", "Check that nothing empties the temporary folder.");
  }
  CommitTree tree(*repository, ShallowClone::reference);
  const std::string name = signals::name_of_remote(remote.url);
  return {survey(tree, remote.url), tree.commit(), name, name};
}

} // namespace merit::cli
