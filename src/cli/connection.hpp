// The command's way to a server. All text is UTF-8.
#pragma once

#include <memory>

#include <libpq-fe.h>

#include "cli/command.hpp"

namespace merit::cli {

const Options& connection_options();

class Result {
public:
  explicit Result(PGresult* result) : result_(result, PQclear) {}

  [[nodiscard]] int rows() const { return PQntuples(raw()); }
  [[nodiscard]] int columns() const { return PQnfields(raw()); }
  [[nodiscard]] std::string_view name(int column) const { return PQfname(raw(), column); }
  [[nodiscard]] bool is_null(int row, int column) const { return PQgetisnull(raw(), row, column) == 1; }
  // Empty for NULL. It lives as long as the result.
  [[nodiscard]] std::string_view text(int row, int column) const { return PQgetvalue(raw(), row, column); }
  [[nodiscard]] PGresult* raw() const { return result_.get(); }

private:
  std::unique_ptr<PGresult, void (*)(PGresult*)> result_;
};

struct Board {
  std::string schema; // quoted, for use in SQL text
  std::string method;
};

// Closing it rolls back a transaction that is still open.
class Connection {
public:
  using Parameters = std::vector<std::optional<std::string>>;

  explicit Connection(const Arguments& arguments);

  // One statement, with $1, $2 and so on bound. A server's error is thrown as a merit::Error with its
  // SQLSTATE, detail and hint.
  Result query(const std::string& sql, const Parameters& parameters = {});

  // Owns a result from raw(), and throws likewise if it is a failure.
  Result checked(PGresult* raw_result) const;

  [[nodiscard]] std::string identifier(std::string_view name) const;

  // Throws unless the database has it.
  Board board(const std::string& name);

  [[nodiscard]] PGconn* raw() const { return connection_.get(); }

private:
  void connect(const Arguments& arguments, const char* password);

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
};

} // namespace merit::cli
