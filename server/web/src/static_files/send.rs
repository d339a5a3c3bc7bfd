//! Sending a file by tower-http, which sees to its media type, its encoding and its ETag.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Cursor, SeekFrom};
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, SystemTime};

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, Request, StatusCode, header};
use axum::response::Response;
use futures::future::{BoxFuture, Ready, ready};
use futures::{FutureExt, TryFutureExt};
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tokio::task::spawn_blocking;
use tower_http::services::ServeDir;
use tower_http::services::fs::{Backend, File, Metadata};

/// `read` finds a file by its path, and its precompressed copies with `.br` and `.gz` added. It may block.
pub(crate) async fn send_file(
    read: impl Fn(&str) -> Option<Bytes> + Send + Sync + 'static,
    path: &str,
    caching: &'static str,
    request: &HeaderMap,
) -> Option<Response> {
    let mut asked = Request::get(format!("/{path}")).body(()).ok()?;
    for name in [header::ACCEPT_ENCODING, header::IF_NONE_MATCH] {
        asked.headers_mut().extend(request.get(&name).map(|value| (name.clone(), value.clone())));
    }
    let files = ServeDir::with_backend("", Files(Arc::new(read))).append_index_html_on_directories(false);
    let response = files.precompressed_br().precompressed_gzip().try_call(asked).await.ok()?;
    let (mut head, body) = response.into_parts();
    head.headers.remove(header::LAST_MODIFIED);
    head.headers.remove(header::ACCEPT_RANGES);
    head.headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    if let Some(media_type) =
        head.headers.get_mut(header::CONTENT_TYPE).filter(|value| value.as_bytes().starts_with(b"text/"))
    {
        *media_type = HeaderValue::from_bytes(&[media_type.as_bytes(), b"; charset=utf-8"].concat()).ok()?;
    }
    (head.status != StatusCode::NOT_FOUND).then(|| Response::from_parts(head, Body::new(body)))
}

type Read = dyn Fn(&str) -> Option<Bytes> + Send + Sync;

#[derive(Clone)]
struct Files(Arc<Read>);

#[derive(Clone)]
struct InMemory(Cursor<Bytes>);

impl Backend for Files {
    type File = InMemory;
    type Metadata = InMemory;
    type OpenFuture = BoxFuture<'static, io::Result<InMemory>>;
    type MetadataFuture = Self::OpenFuture;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        let read = Arc::clone(&self.0);
        let names: Vec<_> =
            path.iter().filter(|&name| name != ".").map(|name| name.to_string_lossy()).collect();
        let path = names.join("/");
        let file = move || {
            read(&path).map(|bytes| InMemory(Cursor::new(bytes))).ok_or(io::ErrorKind::NotFound.into())
        };
        spawn_blocking(file).unwrap_or_else(|error| Err(error.into())).boxed()
    }

    fn metadata(&self, path: PathBuf) -> Self::OpenFuture {
        self.open(path)
    }
}

impl Metadata for InMemory {
    fn is_dir(&self) -> bool {
        false
    }

    /// The ETag is made of this and the length. As a hash of the content, it is the same on every server.
    fn modified(&self) -> io::Result<SystemTime> {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.0.get_ref());
        Ok(SystemTime::UNIX_EPOCH + Duration::from_nanos(hasher.finish() >> 4))
    }

    fn len(&self) -> u64 {
        self.0.get_ref().len() as u64
    }
}

impl File for InMemory {
    type Metadata = Self;
    type MetadataFuture<'a> = Ready<io::Result<Self>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.clone()))
    }
}

impl AsyncRead for InMemory {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncSeek for InMemory {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(context)
    }
}
