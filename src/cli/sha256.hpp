#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <openssl/evp.h>

namespace merit::cli {

class Sha256 {
public:
  Sha256();
  void add(std::string_view bytes);
  // In lower-case hex. Nothing can be added afterwards.
  std::string finish();

private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

std::string sha256(std::string_view bytes);

} // namespace merit::cli
