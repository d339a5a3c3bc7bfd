//! One player's connection, which stays open as a browser's does.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, Request, StatusCode, header};
use doors::DoorError;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;

pub struct Connection {
    server: SocketAddr,
    sender: SendRequest<Body>,
    cookie: HeaderValue,
    /// How often the server was too busy to answer.
    pub refusals: usize,
}

impl Connection {
    pub async fn open(server: SocketAddr, cookie: &str) -> Result<Self> {
        Ok(Self { server, sender: connect(server).await?, cookie: cookie.try_into()?, refusals: 0 })
    }

    /// It waits for as long as a busy server asks. Any other refusal is an error.
    pub async fn ask<T: DeserializeOwned>(&mut self, door: &str, arguments: impl Serialize) -> Result<T> {
        let arguments = Bytes::from(serde_json::to_vec(&arguments)?);
        loop {
            let (status, body) = match self.send(door, arguments.clone()).await {
                Ok(answer) => answer,
                // The server closes an idle connection, and a browser then sends again on a new one.
                Err(_) => {
                    self.sender = connect(self.server).await?;
                    self.send(door, arguments.clone()).await?
                }
            };
            if status.is_success() {
                return Ok(serde_json::from_slice(&body)?);
            }
            let Ok(busy @ DoorError::Busy { .. }) = serde_json::from_slice(&body) else {
                bail!("{door} answered {}", String::from_utf8_lossy(&body));
            };
            self.refusals += 1;
            tokio::time::sleep(busy.retry_after().unwrap_or_default()).await;
        }
    }

    async fn send(&mut self, door: &str, arguments: Bytes) -> Result<(StatusCode, Bytes)> {
        let request = Request::post(format!("/api/{door}"))
            .header(header::HOST, "localhost")
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::COOKIE, &self.cookie)
            .body(arguments.into())?;
        self.sender.ready().await?;
        let (head, body) = self.sender.send_request(request).await?.into_parts();
        Ok((head.status, axum::body::to_bytes(Body::new(body), usize::MAX).await?))
    }
}

async fn connect(server: SocketAddr) -> Result<SendRequest<Body>> {
    let socket = TcpStream::connect(server).await.context("cannot connect one more player")?;
    socket.set_nodelay(true)?;
    let (sender, connection) = handshake(TokioIo::new(socket)).await?;
    tokio::spawn(connection);
    Ok(sender)
}
