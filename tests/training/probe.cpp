// Plays the trainer's own games, and prints each deal and all that the learner works out in it.
#define main train
#include "../../training/train.cpp"
#undef main

struct PrintedGame : Game {
  using Game::Game;

  Move choose(Cards fits) override {
    Move move = Game::choose(fits);
    printf("%d %d", move.card, move.suit);
#ifndef MULTIPLAYER
    for (int card = 0; card < 52; card++) printf(" %f", beliefs.held[card]);
#endif
    for (float input : chosen.back().inputs) printf(" %f", input);
    puts("");
    return move;
  }
};

int main(int, char** arguments) {
  for (int number = 0; number < atoi(arguments[1]); number++) {
    std::vector<Rating> chosen;
    PrintedGame game(chosen);
#ifdef MULTIPLAYER
    printf("%d ", game.seats);
#else
    printf("2 ");
#endif
    for (int place = 52; place--;) printf("%d ", game.deck[place]);
    puts("");
    game.play(number & 1);
    puts("");
  }
}
