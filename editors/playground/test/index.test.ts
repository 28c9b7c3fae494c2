// One process runs them all, so that they share a browser.
import "./site";
import "./tutorial";
import "./editor";
import "./arena";
import "./work";
import "./stored";
import "./safety";
import "./access";
