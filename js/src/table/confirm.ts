/** Making sure before a game or a match is thrown away. */
import type { DealRequest, Request, TableScene } from "../scene";
import { button, h } from "../ui/dom";
import { type Context, offers, type Published } from "../ui/screen";

type Leaving = DealRequest | { action: "back" };

/** Ask Python for something that ends this game, first making sure if anything would be lost. */
export function leave(context: Context, scene: Published<TableScene>, request: Leaving): void {
  const gameIsUnderWay = !scene.ending && !scene.task && offers(scene, "undo");
  if (request.action === "deal" && scene.ends_match) confirmEndOfMatch(context, scene, request);
  else if (gameIsUnderWay) confirmGivingUp(context, request);
  else closeAndAsk(context, request);
}

function confirmEndOfMatch(context: Context, scene: TableScene, request: Leaving): void {
  const { words } = context;
  // Translators: {score} is the match's score so far, such as "You 12 · Fox 30".
  const warning = words.gettext("The new settings wipe the score. {score}.", {
    score: scene.standing,
  });
  const keepSettings = () => closeAndAsk(context, { action: "keep_settings" });
  context.panel.open("confirm", words.gettext("End this match?"), [
    h("p", "", warning),
    button(words.gettext("Keep the match and its settings"), keepSettings, "button primary"),
    button(words.gettext("End the match"), () => closeAndAsk(context, request)),
  ]);
}

function confirmGivingUp(context: Context, request: Leaving): void {
  const { words } = context;
  const label =
    request.action === "deal"
      ? words.gettext("Deal a new game")
      : words.gettext("Return to the viewer");
  const content = [
    h("p", "", words.gettext("This game is not over. It will not be counted.")),
    button(label, () => closeAndAsk(context, request), "button primary"),
  ];
  context.panel.open(
    "confirm",
    words.gettext("Give up this game?"),
    content,
    words.gettext("Keep playing"),
  );
}

function closeAndAsk({ panel, link }: Context, request: Request): void {
  panel.close();
  link.ask(request);
}
