// Between fights: buying, selling, handing over and spending picks.
"use strict";

const ERRANDS = { buy: "Buy", sell: "Sell", give: "Hand over", pick: "Pick" };

let errand = {}; // What has been tapped but not yet sent.

function errands({ purse, load, unspent, lists, friends, stamp }) {
  if (!lists[errand.kind]) errand = {};
  const tabs = Object.keys(lists).map((kind) =>
    button(ERRANDS[kind], () => (errand = kind === errand.kind ? {} : { kind }), { pressed: kind === errand.kind }),
  );
  return [
    (purse || load) && el("h3", "", [purse, load].filter(Boolean).join(" · ")),
    unspent && el("small", "", `Still to pick: ${unspent}`),
    tabs.length && el("div", "row", tabs),
    errand.kind && errandForm(lists[errand.kind], friends, stamp),
  ];
}

// The choice is cleared once it is sent, so that a second tap cannot sell the next thing in the list.
function errandForm(lines, friends, stamp) {
  const { kind } = errand;
  const line = lines.find(({ word }) => word === errand.word);
  const plain = line && line.same_as ? lines.find(({ word }) => word === line.same_as) : line;
  const place = (one) => (one ? String(lines.indexOf(one)) : "");
  const label = ({ group, name, price }) => `${group && `${titled(group)}: `}${name}${price && ` · ${price}`}`;
  const options = lines.filter((one) => !one.same_as).map((one) => [place(one), label(one)]);
  const choose = (index) => (errand = { kind, word: index ? lines[index].word : undefined });
  const list = picker("What", [["", "Choose…"], ...options], place(plain), choose);
  if (!line) return list;
  const go = (to) => {
    send({ do: "errand", stamp, kind, word: line.word, to, amount: Math.floor(Number(errand.amount)) || 0 });
    errand = { kind };
  };
  const note = line.note && el("small", "", line.note);
  if (line.too_dear) return [list, note, el("p", "rolled", "Your purse is short.")];
  if (kind !== "give") {
    const names = lines.filter((one) => one.same_as === plain.word).map((one) => [place(one), one.name]);
    return [
      list,
      names.length && picker("Name", [[place(plain), "Call it…"], ...names], place(line), choose),
      note,
      button(`${ERRANDS[kind]} ${line.name}`, () => go(""), { className: "main", note: line.price }),
    ];
  }
  return [
    list,
    note,
    line.up_to && amountField(line.up_to),
    el("h2", "", "Tap who takes it"),
    el("div", "pair", friends.map(({ id, name }) => button(name, () => go(id)))),
  ];
}

function amountField(most) {
  const node = el("input");
  Object.assign(node, { type: "number", min: 1, max: most, placeholder: `How many? Up to ${most}`, value: errand.amount || "" });
  node.setAttribute("aria-label", "Amount");
  node.oninput = () => (errand.amount = node.value);
  return node;
}
