// The file that --config names: where each subject's evidence is.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "cli/command.hpp"

namespace merit::cli::gather {

using Json = nlohmann::json;

// One place in the file, which may be empty. Every fault is thrown with the file's name and the path to that place.
class Setting {
public:
  static Setting read(const std::string& path, const Arguments& arguments);

  // False where the key is absent or null.
  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] Setting operator[](const std::string& key) const;
  [[nodiscard]] std::vector<std::pair<std::string, Setting>> members() const;
  // An array's. Any other value counts as a list of one.
  [[nodiscard]] std::vector<Setting> items() const;
  // Refuses any other key, since a misspelt one would be ignored.
  void allow_only(std::initializer_list<std::string_view> keys) const;

  // Without a default, each of these refuses an empty place.
  [[nodiscard]] const Json& json() const;
  [[nodiscard]] std::string text(const std::optional<std::string>& otherwise = {}) const;
  [[nodiscard]] double number(double least, double most, std::optional<double> otherwise = {}) const;
  [[nodiscard]] bool flag(bool otherwise) const;
  // Of HTTP or HTTPS, without the slashes at its end.
  [[nodiscard]] std::string base_url(const std::optional<std::string>& otherwise = {}) const;
  // The value of the environment variable that is named here, which must be set. Nothing for an empty place.
  [[nodiscard]] std::optional<std::string> secret() const;
  // The same for a variable that this place names within its text.
  [[nodiscard]] std::string secret_in(const std::string& variable, const std::string& hint) const;

  [[noreturn]] void refuse(const std::string& fault, const std::string& hint) const;

private:
  Setting(std::shared_ptr<const Json> value, std::string file, std::string path);
  [[nodiscard]] Setting child(const Json* value, const std::string& step) const;
  void expect(bool is_right, const std::string& wanted) const;

  std::shared_ptr<const Json> value_;
  std::string file_;
  std::string path_;
};

} // namespace merit::cli::gather
