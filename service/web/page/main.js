/** The page at `/`: the GM's table or, by the players' link, a player's phone or a shared screen. */
import { Page } from "./page.js";
import { inviteInLink, Seat } from "./seat.js";
import "./page.css";

const invite = inviteInLink();
if (invite || new URLSearchParams(location.search).has("players")) new Seat(invite).start();
else new Page().start();
addEventListener("hashchange", () => inviteInLink() !== invite && location.reload());
