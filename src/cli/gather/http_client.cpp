#include "cli/gather/http_client.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <future>
#include <mutex>
#include <span>
#include <thread>
#include <unordered_map>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <curl/curl.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.hpp"
#include "cli/gather/secrets.hpp"

namespace merit::cli::gather {
namespace {

constexpr long idle_connections = 1024;

class Transfer {
public:
  Transfer(HttpRequest request, HttpClient::Callback on_reply)
      : request_(std::move(request)), on_reply_(std::move(on_reply)) {
    set(CURLOPT_URL, request_.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, "merit/" MERIT_VERSION);
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request_.timeout.count()));
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_WRITEFUNCTION, &Transfer::receive);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_CONNECT_ONLY, static_cast<long>(request_.only_connects));
    if (!request_.may_use_proxy) {
      set(CURLOPT_PROXY, "");
    }
    set(CURLOPT_CUSTOMREQUEST, request_.method.c_str());
    if (request_.method == "HEAD") {
      set(CURLOPT_NOBODY, 1L);
    } else if (request_.method != "GET") {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body.size()));
      set(CURLOPT_POSTFIELDS, request_.body.data());
    }
    // Waiting for "100 Continue" would count as the server's latency.
    add_header("Expect:");
    for (const auto& [name, value] : request_.headers) {
      add_header(std::string(name).append(": ").append(value));
    }
    set(CURLOPT_HTTPHEADER, headers_.get());
  }

  [[nodiscard]] CURL* handle() const { return handle_.get(); }

  void finish(CURLcode code) {
    reply_.latency_ms = static_cast<double>(info<curl_off_t>(CURLINFO_TOTAL_TIME_T)) / 1000;
    reply_.is_unanswered = code == CURLE_OPERATION_TIMEDOUT && info<curl_off_t>(CURLINFO_NAMELOOKUP_TIME_T) > 0;
    if (code == CURLE_OK) {
      reply_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
      read_headers();
      hide_secrets(reply_.body);
    } else {
      reply_.failure = failure_of(code);
      reply_.cause = reply_.failure == Failure::too_large
                         ? "the reply is longer than " + std::to_string(request_.max_bytes) + " bytes"
                         : (error_[0] != '\0' ? error_.data() : curl_easy_strerror(code));
      reply_.body.clear();
      hide_secrets(reply_.cause);
    }
    on_reply_(std::move(reply_));
  }

private:
  template <class Value> void set(CURLoption option, Value value) { curl_easy_setopt(handle(), option, value); }

  template <class Value> [[nodiscard]] Value info(CURLINFO what) const {
    Value value{};
    curl_easy_getinfo(handle(), what, &value);
    return value;
  }

  void add_header(const std::string& line) {
    if (line.find_first_of("\r\n") != std::string::npos) {
      throw Error(sqlstate::bad_value, "a request's header holds a line break", "Remove it.");
    }
    headers_.reset(curl_slist_append(headers_.release(), line.c_str()));
  }

  static std::size_t receive(char* bytes, std::size_t /*size*/, std::size_t count, Transfer* self) {
    if (self->reply_.body.size() + count > self->request_.max_bytes) {
      return 0;
    }
    self->reply_.body.append(bytes, count);
    return count;
  }

  void read_headers() {
    for (curl_header* at = nullptr; (at = curl_easy_nextheader(handle(), CURLH_HEADER, -1, at)) != nullptr;) {
      std::string& value = reply_.headers[boost::to_lower_copy(std::string(at->name))];
      hide_secrets(value.append(value.empty() ? "" : ", ").append(at->value));
    }
  }

  [[nodiscard]] Failure failure_of(CURLcode code) const {
    if (code == CURLE_WRITE_ERROR) {
      return Failure::too_large;
    }
    if (code == CURLE_COULDNT_CONNECT) {
      return info<long>(CURLINFO_OS_ERRNO) == ECONNREFUSED ? Failure::refused : Failure::unsent;
    }
    // The request for a proxy's tunnel counts in that size.
    if (info<long>(CURLINFO_REQUEST_SIZE) == 0 || info<long>(CURLINFO_HTTP_CONNECTCODE) >= 300) {
      return Failure::unsent;
    }
    return code == CURLE_OPERATION_TIMEDOUT ? Failure::timed_out : Failure::cut_short;
  }

  HttpRequest request_;
  HttpClient::Callback on_reply_;
  HttpReply reply_;
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

} // namespace

// libcurl is told which socket is ready. Left to find out, it would ask about every transfer at each event.
class HttpClient::Loop {
public:
  Loop() {
    if (poller_.number < 0 || bell_.number < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot wait for sockets");
    }
    watch(nullptr, bell_.number, CURL_POLL_IN, this, nullptr);
    curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, idle_connections);
    curl_multi_setopt(multi_.get(), CURLMOPT_SOCKETFUNCTION, &Loop::watch);
    curl_multi_setopt(multi_.get(), CURLMOPT_SOCKETDATA, this);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }

  void add(std::unique_ptr<Transfer> transfer) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(std::move(transfer));
    lock.unlock();
    eventfd_write(bell_.number, 1);
  }

private:
  struct Descriptor {
    int number;
    ~Descriptor() { close(number); }
  };

  static int watch(CURL* /*handle*/, curl_socket_t socket, int wanted, Loop* self, void* /*state*/) {
    epoll_event event{((wanted & CURL_POLL_IN) != 0 ? EPOLLIN : 0U) | ((wanted & CURL_POLL_OUT) != 0 ? EPOLLOUT : 0U),
                      {.fd = socket}};
    if (wanted == CURL_POLL_REMOVE) {
      epoll_ctl(self->poller_.number, EPOLL_CTL_DEL, socket, nullptr);
    } else if (epoll_ctl(self->poller_.number, EPOLL_CTL_ADD, socket, &event) != 0) {
      epoll_ctl(self->poller_.number, EPOLL_CTL_MOD, socket, &event);
    }
    return 0;
  }

  void run(const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { eventfd_write(bell_.number, 1); });
    std::array<epoll_event, 64> events{};
    while (!stop.stop_requested()) {
      long wait_ms = -1;
      curl_multi_timeout(multi_.get(), &wait_ms);
      const int ready = epoll_wait(poller_.number, events.data(), events.size(), static_cast<int>(wait_ms));
      for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(std::max(ready, 0)))) {
        if (event.data.fd == bell_.number) {
          start_waiting();
        } else {
          act_on(event.data.fd);
        }
      }
      act_on(CURL_SOCKET_TIMEOUT);
    }
    for (const auto& [handle, transfer] : running_) {
      curl_multi_remove_handle(multi_.get(), handle);
    }
  }

  void act_on(curl_socket_t socket) {
    int count = 0;
    curl_multi_socket_action(multi_.get(), socket, 0, &count);
    while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
      const CURLcode code = message->data.result;
      const auto ended = running_.extract(message->easy_handle);
      curl_multi_remove_handle(multi_.get(), ended.key());
      ended.mapped()->finish(code);
    }
  }

  void start_waiting() {
    eventfd_t rings = 0;
    eventfd_read(bell_.number, &rings);
    const std::lock_guard lock(mutex_);
    for (auto& transfer : std::exchange(waiting_, {})) {
      CURL* handle = transfer->handle();
      curl_multi_add_handle(multi_.get(), handle);
      running_.emplace(handle, std::move(transfer));
    }
  }

  Descriptor poller_{epoll_create1(EPOLL_CLOEXEC)};
  Descriptor bell_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), curl_multi_cleanup};
  std::mutex mutex_;
  std::vector<std::unique_ptr<Transfer>> waiting_;
  std::unordered_map<CURL*, std::unique_ptr<Transfer>> running_;
  std::jthread thread_; // last, so that it ends first
};

HttpClient::HttpClient() {
  // A peer that has gone must not end the program, and CURLOPT_NOSIGNAL leaves that to us.
  std::signal(SIGPIPE, SIG_IGN);
  curl_global_init(CURL_GLOBAL_DEFAULT);
  loop_ = std::make_unique<Loop>();
}

HttpClient::~HttpClient() = default;

void HttpClient::send(HttpRequest request, Callback on_reply) {
  loop_->add(std::make_unique<Transfer>(std::move(request), std::move(on_reply)));
}

HttpReply HttpClient::fetch(HttpRequest request) {
  const auto reply = std::make_shared<std::promise<HttpReply>>();
  auto future = reply->get_future();
  send(std::move(request), [reply](HttpReply given) { reply->set_value(std::move(given)); });
  return future.get();
}

std::optional<std::string> HttpReply::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::chrono::seconds> HttpReply::retry_after() const {
  const std::string text = header("retry-after").value_or("");
  const std::time_t until = curl_getdate(text.c_str(), nullptr);
  if (text.find(':') != std::string::npos && until >= 0) {
    // By the server's own clock, if it says what that is.
    const std::time_t sent = curl_getdate(header("date").value_or("").c_str(), nullptr);
    return std::chrono::seconds(std::max<std::time_t>(0, until - (sent >= 0 ? sent : std::time(nullptr))));
  }
  unsigned seconds = 0;
  const bool is_number = std::from_chars(text.data(), text.data() + text.size(), seconds).ec == std::errc{};
  return is_number ? std::optional(std::chrono::seconds(seconds)) : std::nullopt;
}

std::string HttpReply::summary() const {
  return failure != Failure::none ? cause
                                  : "status " + std::to_string(status) + (body.empty() ? "" : ": " + quote(body));
}

} // namespace merit::cli::gather
