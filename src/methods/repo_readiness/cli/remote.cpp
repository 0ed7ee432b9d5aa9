#include "methods/repo_readiness/cli/remote.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <openssl/evp.h>
#include <unistd.h>

#include "base/error.hpp"
#include "cli/gather/secrets.hpp"
#include "cli/gather/url.hpp"

namespace merit::cli {
namespace {

constexpr const char* clone_name = "clone.git";

// In a hook, git's other variables point at the user's own repository. Some print headers.
bool is_passed_on(std::string_view variable) {
  constexpr std::array kept{"GIT_SSL_",
                            "GIT_SSH",
                            "GIT_PROXY_",
                            "GIT_EXEC_PATH=",
                            "GIT_CONFIG_GLOBAL=",
                            "GIT_CONFIG_SYSTEM=",
                            "GIT_CONFIG_NOSYSTEM="};
  constexpr std::array dropped{"GIT_", "SSH_ASKPASS", "GCM_INTERACTIVE=", "PG"};
  const auto starts = [&](const char* prefix) { return variable.starts_with(prefix); };
  return std::ranges::any_of(kept, starts) || std::ranges::none_of(dropped, starts);
}

std::string base64(const std::string& text) {
  std::vector<unsigned char> encoded(4 * (text.size() / 3 + 1) + 1);
  const int length = EVP_EncodeBlock(encoded.data(), reinterpret_cast<const unsigned char*>(text.data()),
                                     static_cast<int>(text.size()));
  return {encoded.begin(), encoded.begin() + length};
}

std::string basic_credential(const std::string& token) { return base64("x-access-token:" + token); }

// Settings go in the environment, where other users cannot see them.
std::vector<std::string> environment_for(const Remote& remote, const Sandbox& sandbox) {
  std::vector<std::string> variables{"GIT_ALLOW_PROTOCOL=https:http:ssh:git:file",
                                     "GIT_TERMINAL_PROMPT=0",
                                     "GIT_ASKPASS=",
                                     "SSH_ASKPASS_REQUIRE=never",
                                     "GCM_INTERACTIVE=never",
                                     "GIT_DEFAULT_HASH=sha1",
                                     "GIT_DEFAULT_REF_FORMAT=files",
                                     "GIT_DIR=" + (sandbox.folder() / clone_name).native()};
  std::vector<std::pair<std::string, std::string>> settings{{"core.hooksPath", "/dev/null"},
                                                            {"fetch.unpackLimit", "1"}};
  if (const auto origin = gather::origin_of(remote.url); origin && remote.token) {
    settings.emplace_back("http." + *origin + ".extraHeader",
                          "Authorization: Basic " + basic_credential(*remote.token));
    // git would send the header on to wherever it is redirected.
    settings.emplace_back("http." + remote.url + ".followRedirects", "false");
  }
  variables.push_back("GIT_CONFIG_COUNT=" + std::to_string(settings.size()));
  for (std::size_t place = 0; place < settings.size(); ++place) {
    variables.push_back("GIT_CONFIG_KEY_" + std::to_string(place) + '=' + settings[place].first);
    variables.push_back("GIT_CONFIG_VALUE_" + std::to_string(place) + '=' + settings[place].second);
  }
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (is_passed_on(*variable)) {
      variables.emplace_back(*variable);
    }
  }
  return variables;
}

// Up to its first blank line, after which come general hints. A server may have echoed what it was sent.
std::string complaint(std::string errors, const Remote& remote) {
  gather::hide_secrets(errors);
  if (remote.token && errors.find(basic_credential(*remote.token)) != std::string::npos) {
    return "its message holds the token";
  }
  std::erase(errors, '\r');
  errors.resize(std::min(errors.find("\n\n"), errors.find_last_not_of('\n') + 1));
  return errors;
}

std::string git(const Remote& remote, const Sandbox& sandbox, std::vector<std::string> words) {
  words.insert(words.begin(), "git");
  const auto [status, output, errors] = sandbox.run(std::move(words), environment_for(remote, sandbox), remote.seconds);
  if (!status) {
    throw Error(sqlstate::over_limit, "git took more than " + spell(remote.seconds) + " seconds",
                "Try again, or allow it longer.");
  }
  if (status == 127) {
    throw Error(sqlstate::not_ready, "the git program is not installed, or not on PATH", "Install git.");
  }
  if (status != 0) {
    throw Error(sqlstate::not_ready, "git failed: " + complaint(errors, remote),
                remote.token ? "Check the URL and the token. With a token, no redirect is followed."
                             : "Check the URL. A private repository needs a token, or a key for SSH.");
  }
  return output;
}

} // namespace

bool is_url(const std::string& text) {
  const std::size_t colon = text.find(':');
  const bool has_host =
      colon < text.find('/') && (text.compare(colon, 3, "://") == 0 || text.find('@') < text.find('/'));
  std::error_code absent;
  return has_host && !std::filesystem::exists(text, absent);
}

bool is_clean_url(const std::string& url) {
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == std::string::npos) {
    const std::size_t at = url.find('@');
    return at == std::string::npos || url.find(':') > at || url.starts_with('/');
  }
  if (url.starts_with("file://")) {
    return true;
  }
  if (url.find_first_of("?#") != std::string::npos) {
    return false;
  }
  if (url.starts_with("http")) {
    return gather::origin_of(url).has_value();
  }
  // Only SSH has a user that is no secret.
  const std::size_t at = url.rfind('@');
  return at == std::string::npos || (url.starts_with("ssh://") && url.find(':', scheme_end + 1) > at);
}

std::string Remote::head() const {
  std::istringstream listed(git(*this, Sandbox(), {"ls-remote", "--", url, "HEAD"}));
  for (std::string commit, name; listed >> commit >> name;) {
    if (name == "HEAD") {
      return commit;
    }
  }
  throw Error(sqlstate::not_ready, "the repository has no commit at HEAD", "Push to its default branch first.");
}

ShallowClone::ShallowClone(const Remote& remote, const std::string& revision) {
  if (revision.empty() || revision.find_first_of(":*^~ ") != std::string::npos) {
    throw Error(sqlstate::bad_value, "cannot fetch " + quote(revision),
                "With a URL, --rev takes a branch, a tag or a commit's whole id.");
  }
  git(remote, sandbox_, {"init", "--quiet", "--bare", "--template="});
  git(remote, sandbox_,
      {"fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--", remote.url,
       '+' + revision + ':' + reference});
}

std::filesystem::path ShallowClone::folder() const {
  return std::filesystem::canonical(sandbox_.folder() / clone_name);
}

} // namespace merit::cli
