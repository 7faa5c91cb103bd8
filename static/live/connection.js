// Keeps the page's socket alive. On each connection the server sends the whole state.

const SIGNED_OUT = 4401;
const NOT_ALLOWED = 4403;
const CODES_THAT_HTMX_RETRIES = [1006, 1011, 1012, 1013];
// The server beats every five seconds.
const SILENCE_MS = 12000;

const banner = document.getElementById("offline");
let socket;
let wrapper;
let heardAt = Date.now();
let bannerTimer;

// The wait stays short, because twenty seconds away is a boot.
function retryDelay() {
  return 500 + Math.random() * 1500;
}

htmx.config.wsReconnectDelay = retryDelay;
htmx.createWebSocket = (url) => {
  if (socket) {
    socket.onclose = null;
    socket.close();
  }
  heardAt = Date.now();
  socket = new WebSocket(url);
  return socket;
};

/** Tell the server that somebody is still here. */
export function signOfLife() {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send("here");
  }
}

document.addEventListener("htmx:wsOpen", (event) => {
  wrapper = event.detail.socketWrapper;
  clearTimeout(bannerTimer);
  banner.hidden = true;
});

document.addEventListener("htmx:wsAfterMessage", (event) => {
  heardAt = Date.now();
  if (event.detail.message.includes('id="pulse"')) {
    signOfLife();
  }
});

document.addEventListener("htmx:wsClose", (event) => {
  const { code } = event.detail.event;
  wrapper = event.detail.socketWrapper;
  if (code === SIGNED_OUT || code === NOT_ALLOWED) {
    location.replace(location.pathname);
    return;
  }
  // Not at once, or it would flash whenever the reader follows a link.
  bannerTimer = setTimeout(() => {
    banner.hidden = socket.readyState === WebSocket.OPEN;
  }, 200);
  if (!CODES_THAT_HTMX_RETRIES.includes(code)) {
    setTimeout(wrapper.reconnect, retryDelay());
  }
});

// A tablet that has slept may hold a socket that looks open and is dead.
setInterval(() => {
  if (wrapper && Date.now() - heardAt > SILENCE_MS) {
    banner.hidden = false;
    wrapper.reconnect();
  }
}, 1000);

// htmx may leave out the button that was pressed, and adds headers that the server has no use for.
document.addEventListener("htmx:wsConfigSend", (event) => {
  const submit = event.detail.triggeringEvent;
  submit.preventDefault();
  const fields = new FormData(event.target);
  fields.delete("csrfmiddlewaretoken");
  if (submit.submitter?.name) {
    fields.set(submit.submitter.name, submit.submitter.value);
  }
  event.detail.messageBody = JSON.stringify(Object.fromEntries(fields));
});
