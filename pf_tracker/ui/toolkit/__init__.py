"""The small toolkit, on top of Textual, that every screen is made with.

It departs from ordinary Textual in three ways, and all are for speed at the table.

- Content is drawn, not composed. A `Panel` is a Line API widget that asks a function for rows of `Span`s, so 200
  cards are one widget. Nothing is reactive: a screen changes its own fields, and is redrawn after a key.
- Input does not follow the focus, which moves too late for a quick typist. The `Keyboard` hands each key or paste to
  the top `View`, and that is finished before the next is read. `BINDINGS` and actions are Textual's own.
- A screen is painted once when it opens, is uncovered or changes its layout. `frames` says how.

| Here                | In place of                                   |
|---------------------|-----------------------------------------------|
| `View`, `Dialog`    | `Screen`, `ModalScreen`                       |
| `Panel`, `rows`     | `Static` and markup                           |
| `Editor`            | `Input`                                       |
| `ListCursor`        | the highlight and scrolling of `OptionList`   |
| `hints`             | `Footer`                                      |

`Menu`, `Prompt`, `Reader` and `Browser` are ready-made from these.
"""
