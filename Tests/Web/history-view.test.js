import { addressOf, isSearch, readView } from "../../Web/app/history/view.js";
import { table } from "./table.js";

const read = (query) => readView(new URLSearchParams(query), "2024-03");
const tidied = (query) => addressOf(read(query)).split("?")[1];
table(tidied, [
  ["", "month=2024-03"],
  ["month=2023-13", "month=2024-03"],
  ["month=0001-01&setting=moon&during=x", "month=2024-03"],
  ["year=2021", "year=2021"],
  ["month=2023-12&words=a%26b+%23c&sport=rowing&setting=indoor&during=2022", "month=2023-12&words=a%26b+%23c&sport=rowing&setting=indoor&during=2022"],
]);

const searches = (query) => isSearch(read(query));
table(searches, [
  ["year=2021", false],
  ["words=+", false],
  ["sport=rowing", true],
]);
