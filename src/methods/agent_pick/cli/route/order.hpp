// What an agent asks of the router. This is all of its own code that reads a stranger's bytes.
#pragma once

#include "cli/serve/http.hpp"

namespace merit::cli::apis {

struct Order {
  std::string key_hash;
  std::string query;
  std::optional<std::string> subject; // as a slug
  std::string category;               // where no subject is named
};

// Throws merit::Error for bad input.
Order order_of(const serve::Request& request);

} // namespace merit::cli::apis
