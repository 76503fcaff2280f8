"""Certificates, good and bad, for sites on loopback."""

import ssl
from datetime import UTC, datetime, timedelta

import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def serving(authority, *names, days_left=60, days_old=30):
    """The `tls` of a `Site`, with a certificate from a `trustme.CA`."""
    now = datetime.now(UTC)
    dates = {"not_before": now - timedelta(days=days_old), "not_after": now + timedelta(days=days_left)}
    return _context(authority.issue_cert(*names, **dates))


def self_signed(*names):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, names[0])])
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(90))
    builder = builder.add_extension(x509.SubjectAlternativeName(list(map(x509.DNSName, names))), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return _context(trustme.LeafCert(private, builder.sign(key, hashes.SHA256()).public_bytes(pem), []))


def _context(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    return context
