// What a command that listens does first.
#pragma once

#include "cli/connect.hpp"
#include "cli/serve/listener.hpp"

namespace merit::cli::serve {

inline constexpr Option max_connections_option{"max-connections", "N", "the most HTTP connections (default: 2048)"};
inline constexpr Option idle_timeout_option{"idle-timeout", "SECONDS",
                                            "how long a connection may be idle (default: 60)"};
inline constexpr Option request_timeout_option{"request-timeout", "SECONDS",
                                               "how long a client may take over a request or response (default: 10)"};

std::size_t whole(const Arguments& arguments, std::string_view command, const std::string& option, double least,
                  double most, double usual);

// From --listen and the three options above.
Listener::Options listening(const Arguments& arguments, std::string_view command, const std::string& usual_place);

// Takes all the open files that the system allows, and throws if that leaves no room for so many sockets.
void make_room_for_files(std::size_t sockets);

// Asks for the password at most once, and leaves it in the login, so that later connections need no terminal.
Connection first_connection(Login& login);

} // namespace merit::cli::serve
