// Offer the zone that this device is set to.
const select = document.querySelector("[data-guess-zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (!select.value && [...select.options].some((option) => option.value === zone)) {
  select.value = zone;
}
