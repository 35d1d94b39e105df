// Remembers where the learner stopped. The build defines RESUMED and FIRST above this line.

// Two courses on one host share this storage, so the key holds the site's address.
const LEFT_OFF = `chesskit left off ${location.pathname.replace(/(lab\/)?(index\.html)?$/, "")}`;

// Returns [lesson, cell id], or the first lesson if nothing is stored or storage is blocked.
function leftOff() {
  try {
    const [lesson, cell] = JSON.parse(localStorage[LEFT_OFF]);
    if (RESUMED.includes(lesson)) return [lesson, cell];
  } catch {}
  return [FIRST, null];
}

function openWhereLeftOff() {
  location.replace(`./lab/index.html?path=${encodeURIComponent(leftOff()[0])}`);
}

// If no cell is given, as after Run All, keep the cell that was stored for this lesson.
function rememberPlace(lesson, cell) {
  const [before, cellBefore] = leftOff();
  const place = [lesson, cell ?? (lesson === before ? cellBefore : null)];
  try {
    if (RESUMED.includes(lesson)) localStorage[LEFT_OFF] = JSON.stringify(place);
  } catch {}
}
