// Learns the weights of hard's network from classic games against medium. Run it with train.py.
//
// Training takes millions of games, which is why it is not Python. Beliefs mirrors
// beliefs.py and Inputs mirrors evaluation.py, in bots/search/. tests/training holds them equal.
// A card is rank * 4 + suit, and a set of cards is 52 bits, as in the engine.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <vector>

using std::max, std::min;
using Cards = uint64_t;
#define EACH(card, cards) \
  for (Cards left = (cards), card; left && (card = __builtin_ctzll(left), 1); left &= left - 1)

constexpr Cards CLUBS = 0x1111111111111, WILDS = 15ULL << 24, ALL = (1ULL << 52) - 1;
int count(Cards cards) { return __builtin_popcountll(cards); }
Cards bit(int card) { return 1ULL << card; }
Cards of_suit(int suit) { return CLUBS << suit & ~WILDS; }
Cards of_rank(int card) { return 15ULL << (card & ~3) & ~WILDS; }

uint64_t seed = 0;
double uniform() {  // SplitMix64
  uint64_t z = seed += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return ((z ^ z >> 31) >> 11) * 0x1p-53;
}

struct Move {
  int card, suit;
  bool wild() const { return bit(card) & WILDS; }
  Cards fits() const { return of_suit(suit) | of_rank(card) | WILDS; }
};

// Wild cards are alike, so one stands for all.
int list_moves(Cards playable, Move* moves) {
  int n = 0;
  EACH(card, playable & ~WILDS) moves[n++] = {int(card), int(card & 3)};
  if (playable & WILDS)
    for (int suit = 0; suit < 4; suit++) moves[n++] = {__builtin_ctzll(playable & WILDS), suit};
  return n;
}

Move medium(Cards hand, Cards fits) {
  Move moves[32];
  auto appeal = [&](Move move) { return 16 * !move.wild() + count(hand & of_suit(move.suit)); };
  return *std::max_element(moves, moves + list_moves(hand & fits, moves),
                           [&](Move a, Move b) { return appeal(a) < appeal(b); });
}

// The learner's share of the win with best play against medium and an empty stock.
// It is a half if `nodes` run out.
float solve(Cards mine, Cards theirs, Cards fits, int turn, int& nodes) {
  if (!mine || !theirs) return !mine;
  if (!((mine | theirs) & fits))
    return count(mine) == count(theirs) ? 0.5 : count(mine) < count(theirs);
  if (!(mine & fits) || (turn && theirs & fits)) {
    Move reply = medium(theirs, fits);
    return solve(mine, theirs ^ bit(reply.card), reply.fits(), 0, nodes);
  }
  static struct Memo { Cards mine, theirs, playable; float share; } memos[1 << 14];
  Cards playable = mine & fits;
  Memo& memo = memos[(mine * 31 + theirs * 961 + playable) * 0x9e3779b97f4a7c15 >> 50];
  if (memo.mine == mine && memo.theirs == theirs && memo.playable == playable) return memo.share;
  Move moves[32];
  int n = list_moves(playable, moves);
  auto doubt = [&](Move move) {
    return 8 * move.wild() + 4 * count(theirs & move.fits()) - count(mine & of_suit(move.suit));
  };
  std::sort(moves, moves + n, [&](Move a, Move b) { return doubt(a) < doubt(b); });
  float best = 0;
  for (int i = 0; i < n && best < 1; i++) {
    if (--nodes < 0) return 0.5;
    best = max(best, solve(mine ^ bit(moves[i].card), theirs, moves[i].fits(), 1, nodes));
  }
  if (nodes >= 0) memo = {mine, theirs, playable, best};
  return best;
}

// For each unseen card, the chance that the opponent holds it.
struct Beliefs {
  alignas(64) float held[64] = {};
  Cards unseen;
  int size = 0;

  void see(int card) { unseen &= ~bit(card), held[card] = 0; }
  void scale_odds(Cards cards, float odds) {
    EACH(card, cards & unseen) held[card] *= odds / (1 + held[card] * (odds - 1) + 1e-7f);
  }
  void balance() {
    for (int round = 0; round < 6; round++) {
      float total = 0, spread = 1e-6;
      for (float p : held) total += p, spread += p * (1 - p);
      if (std::fabs(size - total) < 0.003) return;
      float step = std::clamp((size - total) / spread, -2.f, 2.f);
      float odds = step > 0 ? 1 + step : 1 / (1 - step);
      for (float& p : held) p *= odds / (1 + p * (odds - 1));
    }
  }
  void gain(int cards, Cards among) {
    if (!cards) return;
    float part = min(0.9999f, float(cards) / max(1, count(unseen & among) - size));
    EACH(card, unseen & among) held[card] += (1 - held[card]) * part;
    size += cards;
  }
  void watch(Cards fits, int drawn, Move move) {
    if (drawn) scale_odds(fits, 0), balance(), gain(drawn - 1, ~fits);
    else size--;
    see(move.card);
    scale_odds(fits & ~WILDS, move.wild() ? 0.25 : 0.6);
    if (move.wild()) scale_odds(of_suit(move.suit), 2.5);
    balance();
  }
};

#ifdef MULTIPLAYER
constexpr int INPUTS = 197, WIDE = 64, NARROW = 32;
#else
constexpr int INPUTS = 147, WIDE = 64, NARROW = 32;
#endif

// Describes the position just after one of the learner's moves.
struct Inputs {
  struct Group {
    float expected = 0, absent = 1;
    Group operator+(Group other) const {
      return {expected + other.expected, absent * other.absent};
    }
  };
  const Beliefs& beliefs;
  int stock;
  Group suits[4], ranks[13], wilds;
  float* out = nullptr;
  int order[4];  // of the suits, by importance

  Inputs(const Beliefs& beliefs, int stock) : beliefs(beliefs), stock(stock) {
    EACH(card, beliefs.unseen) {
      Group one = {beliefs.held[card], 1 - beliefs.held[card]};
      if (bit(card) & WILDS) wilds = wilds + one;
      else suits[card & 3] = suits[card & 3] + one, ranks[card >> 2] = ranks[card >> 2] + one;
    }
  }
  float lacks(Group group) const {
    float miss = max(0.f, 1 - group.expected / beliefs.size), power = 1;
    for (int n = beliefs.size; n; n >>= 1, miss *= miss) power *= n & 1 ? miss : 1;
    return min(power, group.absent);
  }
  void put(float value) { *out++ = value; }
  template <int N> void ramp(float value, const float (&knots)[N]) {
    float low = 0;
#pragma GCC unroll 8
    for (float high : knots) put(min(1.f, max(0.f, (value - low) / (high - low)))), low = high;
  }
  void sizes(Cards hand) {
    ramp(count(hand), {1, 2, 3, 4, 6, 9, 14, 24});
    ramp(beliefs.size, {1, 2, 3, 4, 6, 9, 14, 24});
    ramp(stock, {1, 3, 6, 10, 16, 24, 37});
    ramp(count(hand & WILDS), {1, 2, 4});
    ramp(count(beliefs.unseen & WILDS), {1, 2, 4});
    ramp(wilds.expected, {0.5, 1, 3});
    put(lacks(wilds));
  }
  void reply(Cards hand, Move move) {
    Group rank = ranks[move.card >> 2], plain = suits[move.suit] + rank, any = plain + wilds;
    int outs = count(beliefs.unseen & move.fits());
    float draws = min(float(stock), (stock + 1.f) / (outs + 1));
    put(lacks(any)), put(lacks(plain)), put(lacks(rank)), put(draws / 8);
    ramp(lacks(any) * draws, {1, 3, 10});
    put(max(0.f, outs - any.expected) / (stock + 1));
    put(move.wild()), put((hand & move.fits() & ~WILDS) != 0);
    put(count(hand & of_rank(move.card)) / 2.f);
    ramp(count(beliefs.unseen & move.fits() & ~WILDS), {1, 2, 4});
  }
  void suit(Cards hand, Move move, int suit) {
    Cards mine = hand & of_suit(suit), theirs = beliefs.unseen & of_suit(suit);
    ramp(count(mine), {1, 2, 3, 5, 10});
    ramp(count(theirs), {1, 3, 6, 12});
    ramp(suits[suit].expected, {0.5, 1, 2, 4, 9});
    put(lacks(suits[suit]));
    float safest = 0, escapes = 0, answers = 0;
    int sealed = 0;
    EACH(card, mine) {
      safest = max(safest, lacks(suits[suit] + ranks[card >> 2]));
      escapes += ranks[card >> 2].expected, sealed += !(beliefs.unseen & of_rank(card));
    }
    put(safest), put(escapes / max(1, count(mine))), put(min(sealed, 3) / 2.f);
    Cards answered = theirs & ((hand | hand >> 1 | hand >> 2 | hand >> 3) & CLUBS) << suit;
    EACH(card, answered) answers += beliefs.held[card];
    put(answers / (suits[suit].expected + 0.01f)), put(count(answered) / (count(theirs) + 0.01f));
    Cards twin = theirs & of_rank(move.card);
    put(twin ? beliefs.held[__builtin_ctzll(twin)] : 0), put(twin != 0);
  }
  void write(Cards hand, Move move, float* inputs) {
    out = inputs;
    sizes(hand), reply(hand, move);
    std::iota(order, order + 4, 0);
    float weight[4];
    for (int s : order)
      weight[s] = s == move.suit ? 99 : count(hand & of_suit(s)) + suits[s].expected / 16;
    std::sort(order, order + 4, [&](int a, int b) { return weight[a] > weight[b]; });
    Cards plain = hand & ~WILDS;
    for (int i = 0; i < 4; i++) {
      suit(hand, move, order[i]);
      for (int j = 0; j < i; j++)
        ramp(count(plain >> order[i] & plain >> order[j] & CLUBS), {1, 3});
    }
  }
};

// The last row of weights is the bias. Lanes of 8 fit AVX2, where wider ones are ten times as slow.
using Lane = float __attribute__((vector_size(32)));
#define LANES _Pragma("GCC unroll 8") for (int j = 0; j < OUT / 8; j++)
template <int IN, int OUT> struct Layer {
  Lane weights[IN + 1][OUT / 8] = {}, slope[IN + 1][OUT / 8] = {};
  float mean[(IN + 1) * OUT] = {}, square[(IN + 1) * OUT] = {};

  explicit Layer(float spread) {
    for (int i = 0; i < IN * OUT; i++) ((float*)weights)[i] = (uniform() - 0.5) * spread;
  }
  void forward(const float* in, float* out, bool rectify) const {
    Lane sums[OUT / 8];
    LANES sums[j] = weights[IN][j];
    for (int i = 0; i < IN; i++) LANES sums[j] += in[i] * weights[i][j];
    LANES ((Lane*)out)[j] = rectify ? (sums[j] > 0 ? sums[j] : 0) : sums[j];
  }
  void backward(const float* in, const float* error, float* earlier) {
    Lane lanes[OUT / 8];
    LANES slope[IN][j] += lanes[j] = ((const Lane*)error)[j];
    for (int i = 0; i < IN; i++) LANES slope[i][j] += in[i] * lanes[j];
    for (int i = 0; earlier && i < IN; i++) {
      float total = 0;
      for (int j = 0; j < OUT; j++) total += error[j] * ((float*)weights[i])[j];
      earlier[i] = in[i] > 0 ? total : 0;
    }
  }
  void step(float rate) {  // Adam
    float *weight = (float*)weights, *grad = (float*)slope;
    for (int i = 0; i < (IN + 1) * OUT; i++) {
      mean[i] = 0.9f * mean[i] + 0.1f * grad[i];
      square[i] = 0.995f * square[i] + 0.005f * grad[i] * grad[i];
      weight[i] -= rate * (mean[i] / (std::sqrt(square[i]) + 1e-4f) + 0.005f * weight[i]);
      grad[i] = 0;
    }
  }
  void print(int units) const {
    for (int j = 0; j < units; j++)
      for (int i = 0; i <= IN; i++) printf("%f%c", ((float*)weights[i])[j], i < IN ? ' ' : '\n');
    puts("");
  }
};

Layer<INPUTS, WIDE> first(0.3);
Layer<WIDE, NARROW> second(0.4);
Layer<NARROW, 16> last(0.3);  // Only its first unit is used.

struct Rating {
  alignas(64) float wide[WIDE], narrow[NARROW], logit[16], inputs[INPUTS];
  float chance, best;

  void forward() {
    first.forward(inputs, wide, true), second.forward(wide, narrow, true);
    last.forward(narrow, logit, false);
    chance = 1 / (1 + std::exp(-logit[0]));
  }
  void learn(float target) const {
    alignas(64) float at_last[16] = {chance - target}, at_second[NARROW], at_first[WIDE];
    last.backward(narrow, at_last, at_second), second.backward(wide, at_second, at_first);
    first.backward(inputs, at_first, nullptr);
  }
};

#ifdef MULTIPLAYER
#include "multiplayer.h"
#else
struct Game {
  Cards hands[2] = {};  // the learner's, then medium's
  int deck[52], stock = 52;
  struct Turn { Cards fits; int drawn; Move move; };
  std::vector<Turn> watched;  // medium's turns
  Cards seen;  // the first top card, and all that the learner has held
  Beliefs beliefs;
  std::vector<Rating>& chosen;

  explicit Game(std::vector<Rating>& chosen) : chosen(chosen) {
    std::iota(deck, deck + 52, 0);
    for (int i = 51; i; i--) std::swap(deck[i], deck[int(uniform() * (i + 1))]);
    for (int i = 0; i < 14; i++) hands[i & 1] |= bit(deck[--stock]);
    seen = bit(deck[--stock]);
    infer();
  }
  // As in Python, a card that the learner has drawn was never a candidate for medium's hand.
  void infer() {
    beliefs = {};
    beliefs.unseen = ALL & ~(seen |= hands[0]);
    beliefs.gain(7, ALL);
    for (Turn turn : watched) beliefs.watch(turn.fits, turn.drawn, turn.move);
    beliefs.balance();
  }
  virtual Move choose(Cards fits) {
    static Rating ratings[32];
    Move moves[32];
    int n = list_moves(hands[0] & fits, moves), best = 0;
    Inputs inputs(beliefs, stock);
    for (int i = 0; i < n; i++) {
      inputs.write(hands[0] ^ bit(moves[i].card), moves[i], ratings[i].inputs);
      ratings[i].forward();
      if (ratings[i].chance > ratings[best].chance) best = i;
    }
    int pick = uniform() < 0.1 ? int(uniform() * n) : best;
    ratings[pick].best = ratings[best].chance;
    chosen.push_back(ratings[pick]);
    return moves[pick];
  }
  float play(long first) {
    int turn = first % 2;
    for (Cards fits = Move{deck[stock], deck[stock] & 3}.fits();; turn ^= 1) {
      Cards& hand = hands[turn];
      int drawn = 0, nodes = 2000;
      for (; stock && !(hand & fits); drawn++) hand |= bit(deck[--stock]);
      if (!stock) return solve(hands[0], hands[1], fits, turn, nodes);
      if (count(hand) == 1) return !turn;
      if (drawn && !turn) infer();
      Move move = turn ? medium(hand, fits) : choose(fits);
      if (turn) beliefs.watch(fits, drawn, move), watched.push_back({fits, drawn, move});
      hand ^= bit(move.card), fits = move.fits();
    }
  }
};

#endif

// Temporal differences: each choice learns from the best next choice, and in part from later ones.
int main(int, char** arguments) {
  long games = atol(arguments[1]), tenth = max(1L, games / 10);
  std::vector<Rating> chosen;
  double wins = 0;
  for (long game = 1; game <= games; game++) {
    chosen.clear();
    float target = Game(chosen).play(game);
    wins += target;
    for (int i = chosen.size(); i--;) {
      chosen[i].learn(target);
      target = chosen[i].best + 0.5f * (target - chosen[i].chance);
    }
    if (game % 128 == 0) {
      float rate = 1e-3 * min(1.0, game / 3e4) * (1.003 - double(game) / games);
      first.step(rate), second.step(rate), last.step(rate);
    }
    if (game % tenth == 0)
      fprintf(stderr, "%ld games: %.2f%% won, exploring\n", game, 100 * wins / tenth), wins = 0;
  }
  first.print(WIDE), second.print(NARROW), last.print(1);
  return 0;
}
