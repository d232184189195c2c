// The passes over all samples. A monomial in eight features is the product of two in four, so a
// block of samples needs only two small tables of monomials, and dot products between their rows.
#include <memory>

#include "berth/fit/regression.h"

#ifdef __x86_64__
#define BERTH_ON_WIDEST_VECTORS __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define BERTH_ON_WIDEST_VECTORS
#endif

namespace berth::fit {
namespace {

using arousal::kDegree;
using arousal::kTerms;

constexpr int kHalf = kFeatures / 2;
constexpr int kMonomials = term_count(kHalf, 2 * kDegree);
constexpr std::size_t kBlock = 128;

using Half = std::array<int, kHalf>;
// Level flight has no z or vz, which leaves the first half few rows.
constexpr Half kFirstHalf{arousal::kD, arousal::kDdot, arousal::kZ, arousal::kVz};
constexpr Half kSecondHalf{arousal::kX, arousal::kY, arousal::kVx, arousal::kVy};

struct Monomial {
  Vec<int, kHalf> powers;
  int degree;
  int parent;  // this one is that one times `variable`
  int variable;
};

/// In order of degree, so that those up to any degree are the first few.
constexpr std::array<Monomial, kMonomials> list_monomials() {
  std::array<Monomial, kMonomials> list{};
  for (int parent = 0, size = 1; size < kMonomials; ++parent) {
    for (int variable = list[parent].variable; variable < kHalf; ++variable) {
      list[size] = {list[parent].powers, list[parent].degree + 1, parent, variable};
      ++list[size++].powers[variable];
    }
  }
  return list;
}
constexpr auto kMonomialList = list_monomials();

/// Where each sum is stored. Products go by the first half's monomial, and then the second's.
struct Layout {
  std::array<int, kMonomials> first_product{};
  std::array<std::vector<int>, kMonomials> terms;                   // [first half][second half]
  std::array<std::array<std::int16_t, kTerms>, kTerms> products{};  // [term][term]

  Layout() {
    std::array<int, kMoments> product_by_index{};
    int product = 0;
    for (int a = 0; a < kMonomials; ++a) {
      first_product[a] = product;
      for (const Monomial& second : kMonomialList) {
        const int degree = kMonomialList[a].degree + second.degree;
        if (degree > 2 * kDegree) break;
        Vec<int, kFeatures> powers{};
        for (int i = 0; i < kHalf; ++i) {
          powers[kFirstHalf[i]] = kMonomialList[a].powers[i];
          powers[kSecondHalf[i]] = second.powers[i];
        }
        product_by_index[term_index(powers, 2 * kDegree)] = product++;
        if (degree <= kDegree) terms[a].push_back(term_index(powers, kDegree));
      }
    }
    const auto powers = make_vec<kTerms>(arousal::powers_of);
    for (int i = 0; i < kTerms; ++i) {
      for (int j = 0; j < kTerms; ++j) {
        products[i][j] = static_cast<std::int16_t>(
            product_by_index[term_index(powers[i] + powers[j], 2 * kDegree)]);
      }
    }
  }
};

const Layout& layout() {
  static const Layout the_layout;
  return the_layout;
}

struct alignas(64) Row : std::array<double, kBlock> {};

struct Block {
  std::array<Row, kFeatures> features;
  std::array<Row, kMonomials> first;  // each times trust × envelope
  std::array<Row, kMonomials> second;
  Row envelope;
  Row response;
  std::array<bool, kMonomials>
      is_needed;  // whether a row of `first` has only features that are fitted
};

BERTH_HD void multiply(const Row& a, const Row& b, Row& product) {
  for (std::size_t i = 0; i < kBlock; ++i) product[i] = a[i] * b[i];
}

BERTH_HD double dot(const Row& a, const Row& b) {
  double sum = 0;
  for (std::size_t i = 0; i < kBlock; ++i) sum += a[i] * b[i];
  return sum;
}

/// The most that x, y, vx and vy reach together in a term.
int directional_degree(const Ridge& ridge) {
  if (std::isfinite(ridge.directional)) return kDegree;
  return std::isfinite(ridge.sided) ? 1 : 0;
}

BERTH_ON_WIDEST_VECTORS void add_block(Block& block, const Layout& places, Moments& moments) {
  const int second_degree = 2 * directional_degree(moments.loosest);
  for (int m = 1; m < kMonomials; ++m) {
    const auto& [powers, degree, parent, variable] = kMonomialList[m];
    if (degree <= second_degree)
      multiply(block.second[parent], block.features[kSecondHalf[variable]], block.second[m]);
    if (block.is_needed[m])
      multiply(block.first[parent], block.features[kFirstHalf[variable]], block.first[m]);
  }
  Row weighted;
  for (int a = 0; a < kMonomials; ++a) {
    if (!block.is_needed[a]) continue;
    multiply(block.first[a], block.envelope, weighted);
    const int count =
        term_count(kHalf, std::min(2 * kDegree - kMonomialList[a].degree, second_degree));
    double* products = &moments.products[places.first_product[a]];
    for (int b = 0; b < count; ++b) products[b] += dot(weighted, block.second[b]);
    if (places.terms[a].empty()) continue;
    multiply(block.first[a], block.response, weighted);
    for (std::size_t b = 0; b < std::min<std::size_t>(places.terms[a].size(), count); ++b)
      moments.responses[places.terms[a][b]] += dot(weighted, block.second[b]);
  }
}

BERTH_ON_WIDEST_VECTORS void predict_run(const Samples& samples, const Weights& weights,
                                         std::size_t first, std::size_t size,
                                         double* __restrict predicted) {
  const auto columns = make_vec<kFeatures>([&](int i) { return &samples.features[i][first]; });
  const float* envelope = &samples.envelope[first];
  for (std::size_t n = 0; n < size; ++n) {
    const Features features = make_vec<kFeatures>([&](int i) -> double { return columns[i][n]; });
    predicted[n] = envelope[n] * horner<kDegree>(weights.data(), features);
  }
}

}  // namespace

void Moments::add(const Samples& samples, std::span<const float> trust, std::size_t first,
                  std::size_t size) {
  const auto block = std::make_unique<Block>();
  block->second[0].fill(1);
  block->is_needed[0] = true;
  for (int m = 1; m < kMonomials; ++m) {
    const int feature = kFirstHalf[kMonomialList[m].variable];
    const bool is_vertical = feature == arousal::kZ || feature == arousal::kVz;
    block->is_needed[m] = block->is_needed[kMonomialList[m].parent] && samples.basis.has(feature) &&
                          (!is_vertical || std::isfinite(loosest.vertical));
  }
  for (std::size_t start = first; start < first + size; start += kBlock) {
    const std::size_t filled = std::min(kBlock, first + size - start);
    for (int i = 0; i < kFeatures; ++i)
      std::copy_n(&samples.features[i][start], filled, block->features[i].begin());
    block->first[0].fill(0);  // so that the rest of a last block counts for nothing
    for (std::size_t i = 0; i < filled; ++i) {
      const double sample_weight = trust.empty() ? 1 : trust[start + i];
      block->envelope[i] = samples.envelope[start + i];
      block->response[i] = samples.response[start + i];
      block->first[0][i] = sample_weight * block->envelope[i];
      squares += sample_weight * squared(block->response[i]);
    }
    add_block(*block, layout(), *this);
  }
  count += static_cast<double>(size);
}

double Moments::product(int term, int other_term) const {
  return products[layout().products[term][other_term]];
}

void predict(const Samples& samples, const Weights& weights, std::size_t first,
             std::span<double> predicted) {
  predict_run(samples, weights, first, predicted.size(), predicted.data());
}

}  // namespace berth::fit
