// Where the learner stopped. The build puts RESUMED and FIRST above this line.

// Two courses on one host share this storage, so the key holds the site's address.
const LEFT_OFF = `chesskit left off ${location.pathname.replace(/(lab\/)?(index\.html)?$/, "")}`;

// A lesson and the id of a cell in it. A browser may refuse all storage.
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

// Without a cell, as after Run All, the earlier one of that lesson still holds.
function rememberPlace(lesson, cell) {
  const [before, cellBefore] = leftOff();
  const place = [lesson, cell ?? (lesson === before ? cellBefore : null)];
  try {
    if (RESUMED.includes(lesson)) localStorage[LEFT_OFF] = JSON.stringify(place);
  } catch {}
}
