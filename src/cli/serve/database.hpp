// The server's side of the database: what it serves, and connections that mend themselves.
#pragma once

#include "cli/serve/catalog.hpp"
#include "client/connection.hpp"

namespace merit::cli::serve {

// The boards that are named or, if none is, those that PUBLIC may read.
Catalog read_catalog(client::Connection& connection, const std::vector<std::string>& named);

// What the work threw, if anything. A fault that is not the request's is also printed.
std::optional<Error> fault_of(const std::function<void()>& work);

// One thread's connection. It is opened at its first use, and again after it is lost.
class Link {
public:
  enum class Use { reads, writes };
  Link(client::Login login, Use use) : login_(std::move(login)), use_(use) {}

  client::Connection& get();

private:
  client::Login login_;
  Use use_;
  std::optional<client::Connection> connection_;
};

} // namespace merit::cli::serve
