#include "cli/input.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"

namespace merit::cli {
namespace {

constexpr std::size_t block_size = 1U << 16U;
constexpr std::size_t most_growth = 16; // in bytes of UTF-8 for one byte of another encoding
constexpr std::size_t most_record_megabytes = 16;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[noreturn]] void refuse_unreadable(const std::string& name) {
  const std::string cause = std::strerror(errno);
  throw Error("58030", "cannot read " + name + ": " + cause, "Give a file's path, or - for standard input.");
}

} // namespace

Input::Input(const std::string& path, const Arguments& arguments)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), std::fclose), block_(block_size, '\0') {
  if (!file_) {
    refuse_unreadable(name_);
  }
  if (const auto encoding = arguments.value("encoding")) {
    encoding_ = *encoding;
    iconv_t decoder = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
      throw Error(sqlstate::bad_value, "unknown encoding " + quote(encoding_), "\"iconv --list\" prints the names.");
    }
    decoder_.reset(decoder);
    block_.resize(block_size * most_growth);
  }
  fill();
  if (rest_.find('\0') != std::string_view::npos) {
    throw Error(sqlstate::bad_text, name_ + " is not " + encoding_ + " text",
                std::string("It holds a zero byte, as UTF-16, workbooks and archives do.\n") + encoding_hint);
  }
  skip_byte_order_mark();
}

void Input::skip_byte_order_mark() {
  rest_.remove_prefix(rest_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

void Input::fill() {
  const std::size_t kept = std::string(rest_).copy(block_.data(), rest_.size());
  rest_ = {block_.data(), kept + (decoder_ ? 0 : read(block_.data() + kept, block_.size() - kept))};
  if (decoder_) {
    decode();
  }
}

std::size_t Input::read(char* into, std::size_t room) {
  const std::size_t size = std::fread(into, 1, room, file_.get());
  if (std::ferror(file_.get()) != 0) {
    refuse_unreadable(name_);
  }
  hash_.add({into, size});
  return size;
}

// Adds a block to rest_. A character that the block's end cuts waits for the next.
void Input::decode() {
  const std::size_t waiting = undecoded_.size();
  undecoded_.resize(block_size);
  undecoded_.resize(waiting + read(undecoded_.data() + waiting, block_size - waiting));
  const bool is_last = std::feof(file_.get()) != 0;

  char* from = undecoded_.data();
  std::size_t left = undecoded_.size();
  char* into = block_.data() + rest_.size();
  std::size_t room = block_.size() - rest_.size();
  iconv(decoder_.get(), &from, &left, &into, &room);
  const bool has_failed = left > 0 && (is_last || errno != EINVAL);
  if (is_last) {
    iconv(decoder_.get(), nullptr, nullptr, &into, &room);
  }
  rest_ = {block_.data(), into};
  if (has_failed) {
    const std::int64_t line = line_ + (last_ == '\n' ? 1 : 0) + std::ranges::count(rest_, '\n');
    throw Error(sqlstate::bad_text, name_ + ", line " + std::to_string(line) + ": the text is not " + encoding_,
                encoding_hint);
  }
  undecoded_.erase(0, undecoded_.size() - left);
}

std::string_view Input::next_piece() {
  if (rest_.size() <= byte_order_mark.size() && std::feof(file_.get()) == 0) {
    fill();
  }
  if (last_ == '\n' || last_ == '\r') {
    skip_byte_order_mark();
  }
  if (rest_.empty()) {
    return {};
  }
  const auto* end = std::ranges::find_if(rest_, [](char byte) { return byte == '\n' || byte == '\r'; });
  const std::string_view piece = rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()) + 1);
  rest_.remove_prefix(piece.size());
  line_ += last_ == '\n' || (last_ == '\r' && piece != "\n") ? 1 : 0;
  last_ = piece.back();

  record_bytes_ += piece.size();
  if (record_bytes_ > most_record_megabytes << 20U) {
    throw Error(sqlstate::over_limit,
                name_ + ", line " + std::to_string(line_) + ": a record is longer than " +
                    std::to_string(most_record_megabytes) + " MB",
                "Look for a quote or a bracket that is not closed.");
  }
  return piece;
}

Input::int_type Input::underflow() {
  const std::string_view piece = next_piece();
  if (piece.empty()) {
    return traits_type::eof();
  }
  char* start = block_.data() + (piece.data() - block_.data());
  setg(start, start, start + piece.size());
  return traits_type::to_int_type(*start);
}

std::string json_fault(std::string_view message) {
  const std::string_view cause = message.substr(0, message.find("; last read"));
  const auto dash = cause.find(" - ");
  return std::string(dash == std::string_view::npos ? cause : cause.substr(dash + 3));
}

} // namespace merit::cli
