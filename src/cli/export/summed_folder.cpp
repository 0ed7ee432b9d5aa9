#include "cli/export/summed_folder.hpp"

#include "cli/export/layout.hpp"

namespace merit::cli {

void SummedFolder::File::write(std::string_view bytes) {
  constexpr std::size_t batch_bytes = 1U << 16U;
  waiting_ += bytes;
  if (waiting_.size() >= batch_bytes) {
    flush();
  }
}

void SummedFolder::File::flush() {
  if (waiting_.empty()) {
    return;
  }
  if (!file_) {
    file_ = folder_.folder_.create(name_);
  }
  file_->write(waiting_);
  hash_.add(waiting_);
  waiting_.clear();
}

void SummedFolder::File::close() {
  flush();
  if (file_) {
    file_->close();
    folder_.checksums_[name_] = hash_.finish();
  }
}

void SummedFolder::write(const std::string& name, std::string_view bytes) {
  folder_.write(name, bytes);
  checksums_[name] = sha256(bytes);
}

void SummedFolder::commit() {
  std::string lines;
  for (const auto& [name, checksum] : checksums_) {
    lines.append(checksum).append("  ").append(name) += '\n';
  }
  folder_.write(layout::checksums, lines);
  folder_.commit();
}

} // namespace merit::cli
