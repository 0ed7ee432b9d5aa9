#include "cli/sha256.hpp"

#include <array>
#include <iterator>
#include <stdexcept>

#include <boost/algorithm/hex.hpp>
#include <openssl/sha.h>

namespace merit::cli {
namespace {

void expect(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error("OpenSSL could not compute a SHA-256");
  }
}

} // namespace

Sha256::Sha256() { expect(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1); }

void Sha256::add(std::string_view bytes) { expect(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1); }

std::string Sha256::finish() {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  expect(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  std::string digits;
  boost::algorithm::hex_lower(digest, std::back_inserter(digits));
  return digits;
}

std::string sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

} // namespace merit::cli
