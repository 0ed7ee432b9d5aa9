// Keys and tokens, which come from the environment and are kept out of everything that the command stores or prints.
#pragma once

#include <optional>
#include <string>

namespace merit::cli::gather {

// The variable's value without surrounding white space, unless that is empty. Call it before any request is sent.
std::optional<std::string> read_secret(const std::string& variable);

// Puts "[secret]" for each one that has been read, as it is and as a URL or JSON would spell it.
void hide_secrets(std::string& text);

} // namespace merit::cli::gather
