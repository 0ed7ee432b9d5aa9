// A user's file, read as a stream in bounded memory.
#pragma once

#include <cstdio>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

namespace merit::cli {

// Gives UTF-8 without the byte-order marks that start it, or the files that it was joined from. It hands out at most
// a line at a time, so it knows which line its reader is on.
class Input : public std::streambuf {
public:
  // "-" is standard input.
  explicit Input(const std::string& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::int64_t line() const { return line_; }

  // The start of the file, until reading begins.
  [[nodiscard]] std::string_view head() const { return rest_; }

  // The rest of the line, or a part of a long one. Empty at the end of the file.
  std::string_view next_piece();

  // Reading too far without calling this is an error.
  void end_record() { record_bytes_ = 0; }

protected:
  int_type underflow() override;

private:
  void fill();
  void skip_byte_order_mark();

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string block_;
  std::string_view rest_;
  std::int64_t line_ = 0;
  char last_ = '\n';
  std::size_t record_bytes_ = 0;
};

} // namespace merit::cli
