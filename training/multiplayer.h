// Classic games of three to five, for train.cpp under -DMULTIPLAYER. MultiplayerEvaluation in
// bots/search/evaluation.py gives the same numbers as `describe`. The learner has seat 0.
struct Game {
  Cards hands[5] = {}, seen;
  int deck[52], stock = 52, seats;
  struct Turn { int seat; Cards fits; int drawn; bool passed; Move move; };
  std::vector<Turn> turns;  // the other seats'
  Beliefs beliefs[5];
  size_t known = 0;  // how many of the turns the beliefs have taken in
  std::vector<Rating>& chosen;

  Game(std::vector<Rating>& chosen, int seats = 3 + 3 * uniform()) : seats(seats), chosen(chosen) {
    std::iota(deck, deck + 52, 0);
    for (int i = 51; i; i--) std::swap(deck[i], deck[int(uniform() * (i + 1))]);
    for (int i = 0; i < 5 * seats; i++) hands[i % seats] |= bit(deck[--stock]);
    seen = bit(deck[--stock]);
  }
  void infer() {
    if (hands[0] & ~seen) {
      seen |= hands[0], known = 0;
      for (Beliefs& each : beliefs) each = {}, each.unseen = ALL & ~seen, each.gain(5, ALL);
    }
    for (; known < turns.size(); known++)
      for (int seat = 1; seat < seats; seat++) {
        Turn turn = turns[known];
        Beliefs& of = beliefs[seat];
        if (seat != turn.seat) turn.passed ? void() : of.see(turn.move.card);
        else if (!turn.passed) of.watch(turn.fits, turn.drawn, turn.move);
        else of.scale_odds(turn.fits, 0), of.balance(), of.gain(turn.drawn, ~turn.fits);
      }
  }
  void describe(std::vector<Inputs>& of, Cards hand, Move move, float* inputs) {
    Inputs& next = of[0];
    next.write(hand, move, inputs);
    int fewest = next.beliefs.size;
    for (int back = 1; back <= 3; back++) {
      if (back >= seats - 1) {
        for (int i = 0; i < 13; i++) next.put(0);
        continue;
      }
      Inputs& other = of[seats - 1 - back];
      fewest = min(fewest, other.beliefs.size);
      next.put(1), next.ramp(other.beliefs.size, {1, 2, 3, 4, 6, 9});
      next.put(other.lacks(other.suits[move.suit] + other.ranks[move.card >> 2] + other.wilds));
      next.put(other.lacks(other.wilds));
      for (int suit : next.order) next.put(other.lacks(other.suits[suit]));
    }
    next.ramp(fewest, {1, 2, 3, 4, 6});
    next.ramp(fewest - count(hand) + 4, {2, 3, 4, 5, 6, 8});
  }
  virtual Move choose(Cards fits) {
    static Rating ratings[32];
    Move moves[32];
    int n = list_moves(hands[0] & fits, moves), best = 0;
    infer();
    Beliefs balanced[5];
    std::vector<Inputs> of;
    for (int seat = 1; seat < seats; seat++)
      (balanced[seat] = beliefs[seat]).balance(), of.emplace_back(balanced[seat], stock);
    for (int i = 0; i < n; i++) {
      describe(of, hands[0] ^ bit(moves[i].card), moves[i], ratings[i].inputs);
      ratings[i].forward();
      if (ratings[i].chance > ratings[best].chance) best = i;
    }
    int pick = uniform() < 0.1 ? int(uniform() * n) : best;
    ratings[pick].best = ratings[best].chance;
    chosen.push_back(ratings[pick]);
    return moves[pick];
  }
  float blocked_share() const {
    int fewest = 52, sharing = 0;
    for (int seat = 0; seat < seats; seat++) fewest = min(fewest, count(hands[seat]));
    for (int seat = 0; seat < seats; seat++) sharing += count(hands[seat]) == fewest;
    return float(count(hands[0]) == fewest) / sharing;
  }
  float play(long first) {
    Cards fits = Move{deck[stock], deck[stock] & 3}.fits();
    for (int turn = first % seats, passes = 0; passes < seats; turn = (turn + 1) % seats) {
      Cards& hand = hands[turn];
      int drawn = 0;
      for (; stock && !(hand & fits); drawn++) hand |= bit(deck[--stock]);
      bool passed = !(hand & fits);
      if (!passed && count(hand) == 1) return !turn;
      Move move = passed ? Move{} : turn ? medium(hand, fits) : choose(fits);
      if (turn) turns.push_back({turn, fits, drawn, passed, move});
      passes = passed ? passes + 1 : 0;
      if (!passed) hand ^= bit(move.card), fits = move.fits();
    }
    return blocked_share();
  }
};
