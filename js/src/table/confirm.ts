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
  const keepSettings = () => closeAndAsk(context, { action: "keep_settings" });
  context.panel.open("confirm", "End this match?", [
    h("p", "", `The new settings wipe the score. ${scene.standing}.`),
    button("Keep the match and its settings", keepSettings, "button primary"),
    button("End the match", () => closeAndAsk(context, request)),
  ]);
}

function confirmGivingUp(context: Context, request: Leaving): void {
  const label = request.action === "deal" ? "Deal a new game" : "Return to the viewer";
  const content = [
    h("p", "", "This game is not over. It will not be counted."),
    button(label, () => closeAndAsk(context, request), "button primary"),
  ];
  context.panel.open("confirm", "Give up this game?", content, "Keep playing");
}

function closeAndAsk({ panel, link }: Context, request: Request): void {
  panel.close();
  link.ask(request);
}
