// The entry of the single HTML file. Nothing mounted here makes a request.
import { pageData } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { mountSaved } from "./saved.js";

mountSaved(pageData("comparison"), async () => {
  throw new Error(gettext("This file cannot split this text in this lane. Go back to the saved text to see it."));
});
