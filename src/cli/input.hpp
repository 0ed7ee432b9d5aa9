// A user's file, read as a stream in bounded memory.
#pragma once

#include <cstdio>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

#include <iconv.h>

#include "cli/command.hpp"
#include "cli/sha256.hpp"

namespace merit::cli {

inline constexpr Option encoding_option{"encoding", "NAME", "the file's encoding, such as UTF-16 (default: UTF-8)"};
inline constexpr const char* encoding_hint =
    "Name the file's encoding, as in --encoding UTF-16 or --encoding windows-1252, or save it as UTF-8.";

// The cause in a message of the JSON parser, without its own count of the position, and its copy of the token.
std::string json_fault(std::string_view message);

// Gives UTF-8 without the byte-order marks that start it, or the files that it was joined from. It hands out at most
// a line at a time, so it knows which line its reader is on.
class Input : public std::streambuf {
public:
  // "-" is standard input. Reads --encoding.
  Input(const std::string& path, const Arguments& arguments);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::int64_t line() const { return line_; }

  // The start of the file, until reading begins.
  [[nodiscard]] std::string_view head() const { return rest_; }

  // The rest of the line, or a part of a long one. Empty at the end of the file.
  std::string_view next_piece();

  // Reading too far without calling this is an error.
  void end_record() { record_bytes_ = 0; }

  // Of the file's own bytes, once all are read. It can be asked only once.
  std::string finish_sha256() { return hash_.finish(); }

protected:
  int_type underflow() override;

private:
  void fill();
  std::size_t read(char* into, std::size_t room);
  void decode();
  void skip_byte_order_mark();

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string encoding_ = "UTF-8";
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder_{nullptr, iconv_close};
  Sha256 hash_;
  std::string undecoded_;
  std::string block_;
  std::string_view rest_;
  std::int64_t line_ = 0;
  char last_ = '\n';
  std::size_t record_bytes_ = 0;
};

} // namespace merit::cli
