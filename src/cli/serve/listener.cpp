// The only file that includes Boost.Beast, which is slow to compile.
#include "cli/serve/listener.hpp"

#include <list>
#include <map>
#include <sstream>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/error.hpp"

namespace merit::cli::serve {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using Tcp = asio::ip::tcp;
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

constexpr std::size_t first_read_bytes = 1024;
constexpr std::chrono::milliseconds sweep_interval{200};
constexpr std::chrono::seconds linger_time{1};

class Session;
// The one that has been in its phase for longest is first.
using Sessions = std::list<std::shared_ptr<Session>>;

} // namespace

struct Listener::State {
  explicit State(Options given) : options(std::move(given)) {}

  Options options;
  Handler handler;
  asio::io_context context{1};
  asio::basic_socket_acceptor<Tcp, asio::io_context::executor_type> acceptor{context};
  asio::signal_set signals{context, SIGTERM, SIGINT};
  asio::steady_timer sweeper{context};
  Sessions sessions;
  std::size_t large_bodies = 0;
  std::map<int, std::uint64_t> responses;
  bool is_accepting = false;
  bool is_stopping = false;

  void accept();
  bool make_room();
  void sweep();
};

namespace {

class Session : public std::enable_shared_from_this<Session> {
public:
  Session(Listener::State& server, Socket socket, std::string peer)
      : server_(server), socket_(std::move(socket)), peer_(std::move(peer)) {}

  void start() {
    place_ = server_.sessions.insert(server_.sessions.end(), shared_from_this());
    await_request();
  }

  [[nodiscard]] bool is_being_answered() const { return phase_ == Phase::handling; }

  void check_time(Clock::time_point now) {
    if (now > deadline_ && phase_ == Phase::handling) {
      keeps_alive_ = false;
      send(refusal(503, "the database did not answer in time", "Try again. A write may have been stored."));
    } else if (error_code ignored;
               now > deadline_ || (server_.is_stopping && phase_ == Phase::idle && socket_.available(ignored) == 0)) {
      close();
    }
  }

  void close() {
    if (std::exchange(phase_, Phase::closed) != Phase::closed) {
      error_code ignored;
      socket_.close(ignored);
      release_body();
      server_.sessions.erase(place_);
    }
  }

private:
  enum class Phase { idle, reading, handling, writing, lingering, closed };

  void enter(Phase phase, Clock::duration time) {
    phase_ = phase;
    deadline_ = Clock::now() + time;
    server_.sessions.splice(server_.sessions.end(), server_.sessions, place_);
  }

  // One type for every completion, so that Beast's templates are compiled once.
  struct Step {
    std::shared_ptr<Session> session;
    void (Session::*next)();

    void operator()(error_code fault, std::size_t /*bytes*/ = 0) const {
      if (session->phase_ == Phase::closed) {
        return;
      }
      if (fault) {
        session->fail(fault);
      } else {
        (*session.*next)();
      }
    }
  };
  Step then(void (Session::*next)()) { return {shared_from_this(), next}; }

  void await_request() {
    if (buffer_.size() > 0) {
      read_header();
      return;
    }
    enter(Phase::idle, server_.options.idle_time);
    if (buffer_.capacity() > first_read_bytes) {
      buffer_.shrink_to_fit();
    }
    socket_.async_read_some(buffer_.prepare(first_read_bytes),
                            [step = then(&Session::read_header)](error_code fault, std::size_t bytes) {
                              step.session->buffer_.commit(bytes);
                              step(fault);
                            });
  }

  void read_header() {
    enter(Phase::reading, server_.options.request_time);
    keeps_alive_ = false;
    is_head_ = false;
    parser_.emplace();
    parser_->header_limit(limits::header_bytes);
    parser_->body_limit(limits::body_bytes);
    http::async_read_header(socket_, buffer_, *parser_, then(&Session::admit_body));
  }

  void admit_body() {
    if (parser_->is_done()) {
      handle();
      return;
    }
    if (parser_->content_length().value_or(limits::body_bytes) > limits::small_body_bytes) {
      if (server_.large_bodies == limits::large_bodies) {
        send(refusal(503, "too many large requests are arriving", "Try again shortly."));
        return;
      }
      has_large_body_ = true;
      ++server_.large_bodies;
    }
    if (boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      head_ = "HTTP/1.1 100 Continue\r\n\r\n";
      write(then(&Session::read_body));
    } else {
      read_body();
    }
  }

  void read_body() { http::async_read(socket_, buffer_, *parser_, then(&Session::handle)); }

  void release_body() { server_.large_bodies -= std::exchange(has_large_body_, false) ? 1 : 0; }

  void fail(error_code fault) {
    if (phase_ != Phase::reading || fault.category() != make_error_code(http::error::body_limit).category()) {
      close();
    } else if (fault == http::error::body_limit) {
      send(refusal(413, "the body is too large", "It can have " + std::to_string(limits::body_bytes) + " bytes."));
    } else if (fault == http::error::header_limit || fault == http::error::buffer_overflow) {
      send(refusal(431, "the headers are too large",
                   "They can have " + std::to_string(limits::header_bytes) + " bytes."));
    } else {
      send(refusal(400, "the request is not HTTP/1.1: " + fault.message(), "This port speaks plain HTTP."));
    }
  }

  void handle() {
    enter(Phase::handling, server_.options.answer_time);
    auto& message = parser_->get();
    keeps_alive_ = message.keep_alive();
    is_head_ = message.method() == http::verb::head;
    Request request{
        std::string(message.method_string()), std::string(message.target()), {}, std::move(message.body()), peer_};
    for (const auto& field : message) {
      std::string& name = request.headers.emplace_back(field.name_string(), field.value()).first;
      std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    }
    parser_.reset();
    server_.handler(request, [weak = weak_from_this(), &context = server_.context](Response response) {
      asio::post(context, [weak, late = std::move(response)] {
        // After a timeout it reads no further request, so a late answer cannot be taken for another's.
        if (const auto session = weak.lock(); session && session->is_being_answered()) {
          session->send(late);
        }
      });
    });
  }

  void send(const Response& response) {
    enter(Phase::writing, server_.options.request_time);
    release_body();
    ++server_.responses[response.status];
    keeps_alive_ = keeps_alive_ && !server_.is_stopping;
    const auto reason = http::obsolete_reason(http::int_to_status(static_cast<unsigned>(response.status)));
    head_.assign("HTTP/1.1 ").append(std::to_string(response.status)).append(" ").append(reason.data(), reason.size());
    for (const auto& [name, value] : response.headers) {
      head_.append("\r\n").append(name).append(": ").append(value);
    }
    if (response.status != 204 && response.status != 304) {
      head_.append("\r\nContent-Length: ").append(std::to_string(response.body ? response.body->size() : 0));
    }
    head_
        .append("\r\nContent-Security-Policy: frame-ancestors 'none'; form-action 'self'\r\nX-Frame-Options: DENY"
                "\r\nX-Content-Type-Options: nosniff\r\nConnection: ")
        .append(keeps_alive_ ? "keep-alive\r\n\r\n" : "close\r\n\r\n");
    body_ = is_head_ ? nullptr : response.body;
    write(then(&Session::finish));
  }

  void write(Step step) {
    const std::array<asio::const_buffer, 2> parts{asio::buffer(head_),
                                                  body_ ? asio::buffer(*body_) : asio::const_buffer()};
    asio::async_write(socket_, parts, std::move(step));
  }

  void finish() {
    body_.reset();
    if (keeps_alive_) {
      await_request();
      return;
    }
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    enter(Phase::lingering, linger_time);
    discard_input();
  }

  // Closing with input unread would reset the connection, and the client might lose the response.
  void discard_input() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(limits::header_bytes), then(&Session::discard_input));
  }

  Listener::State& server_;
  Socket socket_;
  std::string peer_;
  Sessions::iterator place_;
  Phase phase_ = Phase::idle;
  Clock::time_point deadline_;
  boost::beast::flat_buffer buffer_{2 * limits::header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string head_;
  std::shared_ptr<const std::string> body_;
  bool keeps_alive_ = false;
  bool is_head_ = false;
  bool has_large_body_ = false;
};

} // namespace

// After a fault, such as a lack of file descriptors, the next sweep tries again.
void Listener::State::accept() {
  is_accepting = true;
  acceptor.async_accept([this](error_code fault, Socket socket) {
    if (fault) {
      is_accepting = false;
      return;
    }
    const Tcp::endpoint peer = socket.remote_endpoint(fault);
    if (!fault && make_room()) {
      socket.set_option(Tcp::no_delay(true), fault);
      const std::string address = peer.address().to_string();
      std::make_shared<Session>(*this, std::move(socket), address.substr(0, address.find('%')))->start();
    }
    accept();
  });
}

// A newcomer displaces whoever has kept us waiting for longest, so idle and slow clients cannot fill the server.
bool Listener::State::make_room() {
  if (sessions.size() >= options.max_connections) {
    const auto slowest = std::ranges::find_if(sessions, [](const auto& one) { return !one->is_being_answered(); });
    if (slowest != sessions.end()) {
      std::shared_ptr(*slowest)->close();
    }
  }
  return sessions.size() < options.max_connections;
}

void Listener::State::sweep() {
  const Clock::time_point now = Clock::now();
  for (const auto& session : std::vector(sessions.begin(), sessions.end())) {
    session->check_time(now);
  }
  if (is_stopping && sessions.empty()) {
    context.stop();
    return;
  }
  if (!is_accepting && !is_stopping) {
    accept();
  }
  sweeper.expires_after(sweep_interval);
  sweeper.async_wait([this](error_code) { sweep(); });
}

Listener::Listener(const Options& options) : state_(std::make_unique<State>(options)) {
  try {
    state_->acceptor = {state_->context, Tcp::endpoint(asio::ip::make_address(options.host), options.port)};
  } catch (const boost::system::system_error& fault) {
    throw Error(sqlstate::bad_value,
                "cannot listen on " + quote(options.host) + ", port " + std::to_string(options.port) + ": " +
                    fault.code().message(),
                "Give --listen a numeric address of this machine and a free port, such as 127.0.0.1:8081.");
  }
}

Listener::~Listener() = default;

std::string Listener::url() const {
  std::ostringstream text;
  text << "http://" << state_->acceptor.local_endpoint() << '/';
  return text.str();
}

std::string Listener::metrics() const {
  std::ostringstream text;
  text << "# HELP merit_connections Open HTTP connections.\n# TYPE merit_connections gauge\nmerit_connections "
       << state_->sessions.size()
       << "\n# HELP merit_responses_total Responses, by status.\n# TYPE merit_responses_total counter\n";
  for (const auto& [status, count] : state_->responses) {
    text << "merit_responses_total{status=\"" << status << "\"} " << count << '\n';
  }
  return text.str();
}

void Listener::run(Handler handler) {
  state_->handler = std::move(handler);
  state_->signals.async_wait([this](error_code, int) {
    state_->is_stopping = true;
    state_->acceptor.close();
  });
  state_->sweep();
  state_->context.run();
}

} // namespace merit::cli::serve
