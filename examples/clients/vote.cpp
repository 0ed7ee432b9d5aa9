// The database calls of a voting endpoint, on libpq. The PG* variables name a role with the submit level.
//
//   g++ -std=c++20 vote.cpp -I"$(pg_config --includedir)" -lpq -o vote
//   ./vote anvil better 203.0.113.7 Mozilla/5.0
#include <libpq-fe.h>

#include <array>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

using Connection = std::unique_ptr<PGconn, decltype(&PQfinish)>;
using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

struct Reply {
  int status;
  std::string outcome;
};

// Bound values are never SQL, and stay out of the statement that the server may log.
Reply vote(PGconn* database, const char* subject, const char* verdict, const char* address, const char* user_agent) {
  const std::array values{subject, verdict, address, user_agent};
  const Result result(PQexecParams(database, "SELECT agents.vote($1, $2::text, $3, $4)", values.size(), nullptr,
                                   values.data(), nullptr, nullptr, 0),
                      PQclear);
  if (PQresultStatus(result.get()) == PGRES_TUPLES_OK) {
    const std::string outcome = PQgetvalue(result.get(), 0, 0);
    if (outcome == "duplicate") {
      return {409, outcome};
    }
    if (outcome == "rejected") {
      return {429, outcome};
    }
    // A script that is told of its flag learns where the limits are.
    return {200, "received"};
  }

  const char* field = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
  const std::string sqlstate = field != nullptr ? field : "";
  if (sqlstate == "23503") {
    return {404, "unknown subject"};
  }
  if (sqlstate.starts_with("22")) {
    return {400, "bad request"};
  }
  throw std::runtime_error(PQerrorMessage(database));
}

} // namespace

int main(int argc, char** argv) try {
  if (argc != 5) {
    throw std::runtime_error("usage: vote SUBJECT VERDICT ADDRESS USER_AGENT\n");
  }
  const Connection database(PQconnectdb("client_encoding=UTF8"), PQfinish);
  if (PQstatus(database.get()) != CONNECTION_OK) {
    throw std::runtime_error(PQerrorMessage(database.get()));
  }
  const Reply reply = vote(database.get(), argv[1], argv[2], argv[3], argv[4]);
  std::cout << reply.status << ' ' << reply.outcome << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what();
  return 1;
}
