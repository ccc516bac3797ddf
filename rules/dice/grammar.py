"""The grammar of the notation. It reads text that has been made lower-case and plain."""

DIE = r"d\s*[0-9%f]"
DICE_NEXT = r"\s*(?:\(|[0-9]*\s*d)"
DICE_LATER = rf"(?=[^;a-z\#]*{DIE})"
MENTION = r"<(?:[@\#]|a?:)"
TAG = r"[\[［][^\[\]［］]*[\]］]"
_WORD_END = r"(?![\w'’&]|[-.][a-z])"
EDGE = rf"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?){_WORD_END}"

_SIGN = r"(?:[<>]\s*=|=[<>=]|[<>=≤≥])"
_FACES = rf"\s*(?:{_SIGN}\s*-?)?[0-9]+"
_RANKED = r"[kdp][hl]"
_NAME = r"(?:k|i?e|r[ro]?|ir|m[ia]|tl?|>>|<<)"

# Lark tries only the terminals that may come next, so `d6` is dice after a sign and a modifier
# after dice. Of those that fit, the one with the highest number after its name wins.
GRAMMAR = rf"""
start: part (";" part)* [COMMENT | ";"]
part: [REPEAT] [EDGE] sum [test [EDGE]]
test: COMPARE target

// An atom joins a sum without first becoming a product, which saves the parser a step each time.
?sum: atom | product | edged
    | sum ADD (atom | product) -> operation
    | edged TAG -> tagged
edged: sum EDGE
?target: atom | product
    | target ADD (atom | product) -> operation
?product: signed
    | (atom | product) MULTIPLY (atom | signed) -> operation
    | (atom | product) MULTIPLY FACTOR [TAG] -> scaled
signed: ADD atom
?atom: NUMBER -> number
    | DICE MODIFIER* -> pool
    | "(" sum ")" -> brackets
    | atom TAG -> tagged

NUMBER: /[0-9]+/
FACTOR.1: /[0-9]{{0,6}}\.[0-9]{{1,2}}(?![0-9.])/
DICE.1: /(?:[0-9]+\s*)?d\s*(?:[0-9]+|%|f)/
ADD: /[-+]/
MULTIPLY: /[*×] | \/\/? | x(?=\s*(?:[-+]?[0-9(]|{DIE}))/x
COMPARE: /(?!{MENTION}){_SIGN}/
EDGE: /{EDGE}/
TAG: /{TAG}/
REPEAT.2: /[0-9]+ (?: \s*x(?={DICE_NEXT}) | \s*\# | \s+(?=[0-9]+\s*d) ) {DICE_LATER}/x

// After a space, ! begins a comment, and so may letters that have no number.
MODIFIER.1: /
      \s* (?: (?:{_RANKED}|d)\s*[0-9]+ | {_NAME}{_FACES} )
    | (?<!\s) (?: {_RANKED} | {_NAME} | !(?:{_FACES})? )
    | \s+ (?: {_RANKED} | ie | [ek](?!\s+(?!{EDGE})[^\W\d]{{3}}) ) {_WORD_END}
/x

COMMENT.-1: /(?:#|(?<=\s)\S).*/s
%ignore /\s+/
"""
