// merit serve
#include <iostream>

#include "cli/connect.hpp"
#include "cli/report/options.hpp"
#include "cli/serve/database.hpp"
#include "cli/serve/service.hpp"
#include "cli/serve/startup.hpp"

namespace merit::cli::serve {
namespace {

Catalog first_catalog(Login& login, const std::vector<std::string>& boards) {
  Connection connection = first_connection(login);
  return read_catalog(connection, boards);
}

Exit run(const Arguments& arguments) {
  Guard guard(arguments.values("trust-proxy"), arguments.values("allow-origin"));
  Service::Options options{};
  options.pool = whole(arguments, "serve", "pool", 1, 64, 2);
  const Listener::Options sockets = listening(arguments, "serve", "127.0.0.1:8080");
  make_room_for_files(sockets.max_connections + 4 * options.pool);
  options.max_connections = sockets.max_connections;

  options.primary = login_of(arguments);
  Catalog catalog = first_catalog(options.primary, arguments.operands);
  options.reads = options.primary;
  if (arguments.has("read-from")) {
    options.reads.dbname = arguments.value("read-from");
    first_catalog(options.reads, arguments.operands);
  }
  std::vector<std::string> boards;
  for (const auto& [name, board] : catalog) {
    boards.push_back(name);
  }
  options.site = report::site_options(arguments, "serve", arguments.operands.empty() ? boards : arguments.operands);

  Listener listener(sockets);
  Service service(options, std::move(catalog), std::move(guard), listener);
  std::cout << "Serving at " << listener.url() << '\n' << std::flush;
  listener.run([&](const Request& request, const Reply& reply) { service.handle(request, reply); });
  return Exit::success;
}

const Registration registration({
    .name = "serve",
    .operands = "[BOARD...]",
    .summary = "Run a live site where people vote, with a JSON API where agents report.",
    .details = "It serves the boards that are named, or else those that PUBLIC may read. It needs the level\n"
               "submit, and uses no more. It speaks plain HTTP: put your own TLS proxy in front, and name that\n"
               "with --trust-proxy. /api/openapi.json describes the API.\n",
    .examples = "  merit serve agents\n"
                "  merit serve -U website --listen 127.0.0.1:8080 --trust-proxy 127.0.0.1 agents apis\n",
    .options = {{"listen", "ADDRESS:PORT", "where to listen (default: 127.0.0.1:8080)"},
                {"trust-proxy", "CIDR", "believe X-Forwarded-For from these addresses", true},
                {"allow-origin", "ORIGIN", "let pages from this origin write", true},
                {"read-from", "URI", "send reads to this standby, which may lag"},
                {"pool", "N", "database connections for each of the four kinds of request (default: 2)"},
                max_connections_option,
                idle_timeout_option,
                request_timeout_option,
                {"title", "TEXT", "the site's title"},
                {"days", "N", "how far back the trends go (default: 30)"},
                {"templates", "DIR", "templates that replace the built-in ones"},
                {"url", "URL", "the site's public address, for badges"},
                {"export-url", "URL", "where the data can be downloaded"}},
    .connects = true,
    .run = run,
});

} // namespace
} // namespace merit::cli::serve
