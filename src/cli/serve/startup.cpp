#include "cli/serve/startup.hpp"

#include <charconv>
#include <cmath>
#include <csignal>

#include <sys/resource.h>

namespace merit::cli::serve {

std::size_t whole(const Arguments& arguments, std::string_view command, const std::string& option, double least,
                  double most, double usual) {
  const double number = arguments.number(option, least, most).value_or(usual);
  if (number != std::floor(number)) {
    refuse_usage(command, "--" + option + " takes a whole number");
  }
  return static_cast<std::size_t>(number);
}

Listener::Options listening(const Arguments& arguments, std::string_view command, const std::string& usual_place) {
  const std::string place = arguments.value("listen").value_or(usual_place);
  const std::size_t colon = place.rfind(':');
  std::uint16_t port = 0;
  const auto [end, fault] = std::from_chars(place.data() + (colon + 1), place.data() + place.size(), port);
  if (fault != std::errc() || end != place.data() + place.size()) {
    refuse_usage(command, "--listen takes ADDRESS:PORT, such as " + usual_place + ", and not " + quote(place));
  }
  std::string host = colon == std::string::npos ? "" : place.substr(0, colon);
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
  const auto seconds = [&](const char* option, double usual) {
    return std::chrono::seconds(whole(arguments, command, option, 1, 3600, usual));
  };
  return {host.empty() || host == "localhost" ? "127.0.0.1" : host, port,
          whole(arguments, command, "max-connections", 16, 1e6, 2048), seconds("idle-timeout", 60),
          seconds("request-timeout", 10)};
}

void make_room_for_files(std::size_t sockets) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  if (const std::size_t needed = sockets + 32; files.rlim_max < needed) {
    throw Error(sqlstate::over_limit, "the system allows only " + std::to_string(files.rlim_max) + " open files",
                "Raise that limit to " + std::to_string(needed) + ", or lower --max-connections.");
  }
}

Connection first_connection(Login& login) {
  std::signal(SIGPIPE, SIG_IGN);
  setenv("PGCONNECT_TIMEOUT", "5", 0);
  std::string password;
  if (login.ask_password) {
    login.ask_password = [&password, ask = login.ask_password] { return password = ask(); };
  }
  Connection connection(login, [](std::string_view) {});
  login.ask_password = [password] { return password; };
  return connection;
}

} // namespace merit::cli::serve
