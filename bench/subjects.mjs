// Made-up subjects that are the same on every run. Each line of code has a serial number, by which it is traced.

const NOUNS = ["order", "invoice", "account", "shipment", "refund", "basket", "coupon"];
const STATEMENTS = [
  (name, noun) => `${name} = store.find("${noun}", request.${noun}_id)`,
  (name, noun) => `${name} = sum(row.amount for row in request.${noun}s)`,
  (name) => `if request.${name} is None: return None`,
  (name, noun) => `log.info("${noun} ${name} for %s", request.user)`,
  (name, noun) => `${name} = validate_${noun}(request)`,
];
const FUNCTION_LINES = 20;

function lineWriter() {
  let serial = 0;
  return (at) => {
    const noun = NOUNS[++serial % NOUNS.length];
    if (at % FUNCTION_LINES === 0) return `def handle_${noun}_n${serial}(request, store):`;
    return `    ${STATEMENTS[serial % STATEMENTS.length](`${noun}_n${serial}`, noun)}`;
  };
}

/**
 * A change of `size` added and removed lines, 100 to a file. Every other file is new; the rest have 400 lines, of
 * which five runs of ten are replaced.
 */
export function changeOf(size) {
  const write = lineWriter();
  const [before, after, lines] = [{}, {}, []];
  for (let file = 0; file < size / 100; file++) {
    const path = `shop/part${Math.floor(file / 10)}/${NOUNS[file % NOUNS.length]}_${file}.py`;
    const isNew = file % 2 === 1;
    const old = Array.from({ length: isNew ? 0 : 400 }, (_, at) => write(at));
    const now = Array.from({ length: isNew ? 100 : 400 }, (_, at) => {
      if (!isNew && (at % 80 < 25 || at % 80 >= 35)) return old[at];
      const line = write(at);
      lines.push(line, ...(isNew ? [] : [old[at]]));
      return line;
    });
    if (!isNew) before[path] = `${old.join("\n")}\n`;
    after[path] = `${now.join("\n")}\n`;
  }
  return { before, after, lines };
}

/** A design of 20 KB. */
export function design() {
  let text = "# Shop service\n";
  for (let at = 1; text.length < 20_000; at++) {
    const [noun, other] = [NOUNS[at % NOUNS.length], NOUNS[(at * 3 + 1) % NOUNS.length]];
    text += `
## Step ${at}: the ${noun}
The ${noun} service keeps one row for each ${other}, and writes it in the same transaction as event ${at}.
A write that fails is tried ${(at % 4) + 2} more times, and then goes to a queue that an operator drains.
- AC-${at}: given a known ${other}, when its ${noun} is saved, then it can be read within ${at * 10} ms.
`;
  }
  return text;
}
