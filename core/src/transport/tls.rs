//! TLS for `wss://`: the system's own on macOS and Windows, and rustls with the system's roots elsewhere.

use std::path::{Path, PathBuf};

use rustls_pki_types::CertificateDer;
use rustls_pki_types::pem::PemObject;
use tokio::net::TcpStream;

use super::websocket::Stream;
use super::{lost, unblock};
use crate::{Error, Result};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Checks that the peer is `host`, trusting the authorities in the PEM file `extra` besides the system's.
pub(super) async fn secure(stream: TcpStream, host: &str, extra: Option<PathBuf>) -> Result<Box<dyn Stream>> {
    let connector = unblock(move || match extra {
        Some(path) => read_authorities(&path).and_then(backend::connector).map_err(|error| {
            Error::invalid(format!("`transport.caCertificate` is {path:?}, which cannot be used: {error}"))
        }),
        None => backend::connector(Vec::new()).map_err(|error| lost(format!("could not set up TLS: {error}"))),
    })
    .await?;
    backend::connect(connector, host, stream).await.map_err(|error| {
        lost(format!("TLS with {host} failed: {error}. A private authority goes in `transport.caCertificate`"))
    })
}

fn read_authorities(path: &Path) -> Result<Vec<CertificateDer<'static>>, Failure> {
    let bytes = std::fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    // An editor may have added a byte order mark or indented the lines.
    let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
    let authorities = CertificateDer::pem_slice_iter(lines.join("\n").as_bytes()).collect::<Result<Vec<_>, _>>()?;
    if authorities.is_empty() { Err("it holds no PEM certificate in UTF-8 or ASCII".into()) } else { Ok(authorities) }
}

#[cfg(any(target_vendor = "apple", windows))]
mod backend {
    use tokio_native_tls::{TlsConnector, native_tls};

    use super::{CertificateDer, Failure, Stream, TcpStream};

    pub(super) fn connector(extra: Vec<CertificateDer<'static>>) -> Result<TlsConnector, Failure> {
        let mut builder = native_tls::TlsConnector::builder();
        for authority in extra {
            builder.add_root_certificate(native_tls::Certificate::from_der(&authority)?);
        }
        Ok(builder.min_protocol_version(Some(native_tls::Protocol::Tlsv12)).build()?.into())
    }

    pub(super) async fn connect(tls: TlsConnector, host: &str, stream: TcpStream) -> Result<Box<dyn Stream>, Failure> {
        Ok(Box::new(tls.connect(host, stream).await?))
    }
}

#[cfg(not(any(target_vendor = "apple", windows)))]
mod backend {
    use std::sync::Arc;

    use tokio_rustls::TlsConnector;
    use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto};

    use super::{CertificateDer, Failure, Stream, TcpStream};

    pub(super) fn connector(extra: Vec<CertificateDer<'static>>) -> Result<TlsConnector, Failure> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        for authority in extra {
            roots.add(authority)?;
        }
        // The process's default provider is the host's to choose, and is ambiguous if it links two.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but aws-lc takes minutes to build")]
        let builder = ClientConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
        Ok(Arc::new(builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
            .into())
    }

    pub(super) async fn connect(tls: TlsConnector, host: &str, stream: TcpStream) -> Result<Box<dyn Stream>, Failure> {
        Ok(Box::new(tls.connect(host.to_owned().try_into()?, stream).await?))
    }
}
