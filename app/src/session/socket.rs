//! A WebSocket to the server, which is closed when it is dropped.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, WebSocket};

use super::transport::WINDOW_ID;

pub struct Socket {
    socket: WebSocket,
    _on_message: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    /// `hear` is given the text of each frame.
    pub fn connect(path: &str, hear: Box<dyn Fn(&str)>) -> Option<Self> {
        let origin = window().location().origin().ok()?.replacen("http", "ws", 1);
        let socket = WebSocket::new(&format!("{origin}{path}?window={}", *WINDOW_ID)).ok()?;
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |frame: MessageEvent| {
            hear(&frame.data().as_string().unwrap_or_default());
        });
        socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { socket, _on_message: on_message })
    }

    pub fn is_open(&self) -> bool {
        self.socket.ready_state() == WebSocket::OPEN
    }

    /// Answers whether it was open to take the text.
    pub fn send(&self, text: &str) -> bool {
        self.is_open() && self.socket.send_with_str(text).is_ok()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.socket.set_onmessage(None);
        self.socket.close().ok();
    }
}
