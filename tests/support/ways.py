"""Each way of making a move in a browser, by mouse or by finger."""

from gin.moves import Action

PILES = {Action.DRAW: "#stock", Action.TAKE: "#discards"}


class Mouse:
    def __init__(self, page):
        self.page = page

    def centre(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, selector):
        self.page.click(selector)

    def double_press(self, selector):
        self.page.dblclick(selector)

    def hold(self, selector):
        self.at = self.centre(selector)
        self._down()

    def move_to(self, target):
        x, y = self.centre(target) if isinstance(target, str) else target
        for share in (0.25, 0.5, 1):
            self.at = self.at[0] + (x - self.at[0]) * share, self.at[1] + (y - self.at[1]) * share
            self._move()

    def drag(self, selector, target):
        self.hold(selector)
        self.move_to(target)
        self.let_go()

    def let_go(self):
        self.page.mouse.up()

    def _down(self):
        self._move()
        self.page.mouse.down()

    def _move(self):
        self.page.mouse.move(*self.at)


class Finger(Mouse):
    """Real touch input, which the browser may take for scrolling or zooming if it is let."""

    def __init__(self, page):
        super().__init__(page)
        self._devtools = page.context.new_cdp_session(page)

    def press(self, selector):
        self.page.tap(selector)

    def double_press(self, selector):
        place = self.centre(selector)
        self.page.touchscreen.tap(*place)
        self.page.touchscreen.tap(*place)

    def let_go(self):
        self._touch("touchEnd", [])

    def _down(self):
        self._touch("touchStart", [self.at])

    def _move(self):
        self._touch("touchMove", [self.at])

    def _touch(self, kind, places):
        points = [{"x": x, "y": y} for x, y in places]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def by_buttons(hand, move):
    if move.action in PILES:
        hand.press(PILES[move.action])
    if move.card:
        hand.press(f"#pick-{move.card.code}")
    if move.action is Action.KNOCK:
        hand.press("#end-hand")
    hand.press("#discard" if move.card else f"#{move.action}")


def by_double_press(hand, move):
    if move.action is Action.KNOCK:
        hand.press("#end-hand")
    if move.action is Action.PASS:
        hand.double_press("#pass")
    else:
        hand.double_press(f"#pick-{move.card.code}" if move.card else PILES[move.action])


def by_dragging(hand, move):
    if move.action is Action.KNOCK:
        hand.press("#end-hand")
    if move.card:
        hand.drag(f"#pick-{move.card.code}", "#discards")
    elif move.action in PILES:
        hand.drag(PILES[move.action], "#hand")
    else:
        hand.press("#pass")


def by_keys(hand, move):
    page = hand.page
    if move.action is Action.KNOCK:
        page.keyboard.press("k")
    if move.card is None:
        page.keyboard.press(move.action[0])
        return
    for _ in range(11):
        page.keyboard.press("ArrowRight")
        if page.is_checked(f"#pick-{move.card.code}"):
            page.keyboard.press("Enter")
            return
    raise AssertionError(f"The arrows never reached {move.card.label}.")
