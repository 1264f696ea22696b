// @ts-check
// For a person, the link in the mail is the only click. A scanner that merely fetches it changes nothing.

/** @type {HTMLFormElement} */ (document.querySelector(".unsubscribe")).submit();
