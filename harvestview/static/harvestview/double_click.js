// A double click must not start anything twice, in the pages or in the admin.
"use strict";

const submittedAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (event.timeStamp - submittedAt.get(event.target) < 1000) event.preventDefault();
  else submittedAt.set(event.target, event.timeStamp);
});
