from Crypto.Cipher import AES, ARC4, DES
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def with_pycryptodome(key):
    DES.new(key, DES.MODE_CBC)  # finds: weak-cipher
    ARC4.new(key)  # finds: weak-cipher
    AES.new(key, AES.MODE_ECB)  # finds: weak-cipher
    AES.new(key, AES.MODE_GCM)  # safe: weak-cipher


def with_cryptography(key, nonce):
    Cipher(algorithms.AES(key), modes.ECB())  # finds: weak-cipher
    Cipher(algorithms.Blowfish(key), modes.CBC(nonce))  # finds: weak-cipher
    Cipher(algorithms.AES(key), modes.GCM(nonce))  # safe: weak-cipher


def key_pairs():
    rsa.generate_private_key(public_exponent=65537, key_size=1024)  # finds: weak-cipher
    rsa.generate_private_key(public_exponent=65537, key_size=3072)  # safe: weak-cipher
