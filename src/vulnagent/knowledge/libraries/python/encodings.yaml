library: base64, binascii, codecs and zlib

rows:
  - call:
      - base64.{b64decode,urlsafe_b64decode,standard_b64decode,b32decode,b16decode,b85decode,a85decode,decodebytes}
      - binascii.{unhexlify,a2b_hex,a2b_base64}
      - "{zlib,gzip,bz2,lzma}.decompress"
      - codecs.decode
    flow: whole
    marks: decoded
  # Encoded text holds no quote, bracket or dot until it is decoded again.
  - call: ["base64.{b64encode,urlsafe_b64encode,standard_b64encode,b32encode,b16encode}", "binascii.{hexlify,b2a_hex}"]
    flow: whole
    sanitises: [xss, sql-injection, command-injection, header-injection, ldap-injection, xpath-injection]
  - call: ["{zlib,gzip,bz2,lzma}.compress", codecs.encode, base64.encodebytes]
    flow: whole
  - call: unicodedata.normalize
    flow: whole
    marks: decoded
  - call: [zlib.crc32, zlib.adler32, binascii.crc32, mimetypes.guess_type, mimetypes.guess_extension]
    flow: none
