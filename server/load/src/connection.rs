//! One player's connection, which stays open as a browser's does.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use axum::body::Body;
use axum::http::{HeaderValue, Request, header};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;

pub struct Connection {
    sender: SendRequest<Body>,
    cookie: HeaderValue,
}

impl Connection {
    pub async fn open(server: SocketAddr, cookie: &str) -> Result<Self> {
        let socket = TcpStream::connect(server).await.context("cannot connect one more player")?;
        socket.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(socket)).await?;
        tokio::spawn(connection);
        Ok(Self { sender, cookie: cookie.try_into()? })
    }

    /// A refusal is an error.
    pub async fn ask<T: DeserializeOwned>(&mut self, door: &str, arguments: impl Serialize) -> Result<T> {
        let request = Request::post(format!("/api/{door}"))
            .header(header::HOST, "localhost")
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::COOKIE, &self.cookie)
            .body(serde_json::to_vec(&arguments)?.into())?;
        self.sender.ready().await?;
        let (head, body) = self.sender.send_request(request).await?.into_parts();
        let body = axum::body::to_bytes(Body::new(body), usize::MAX).await?;
        ensure!(head.status.is_success(), "{door} answered {}", String::from_utf8_lossy(&body));
        Ok(serde_json::from_slice(&body)?)
    }
}
