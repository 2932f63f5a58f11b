package dev.philab.ir;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** How names and strings are quoted and escaped in LLVM assembly. */
public final class Names {
  /** A byte that is not part of any UTF-8 character is kept in a name as this plus the byte. */
  private static final int RAW_BYTE = 0xDC00;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Names() {}

  /** A name as it is spelt after {@code %} or {@code @}: in quotes only if it needs them. */
  public static String quote(String name) {
    boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; plain && i < name.length(); i++) {
      char c = name.charAt(i);
      plain =
          (c >= 'a' && c <= 'z')
              || (c >= 'A' && c <= 'Z')
              || (c >= '0' && c <= '9')
              || "-._".indexOf(c) >= 0;
    }
    return plain ? name : '"' + escape(bytes(name)) + '"';
  }

  /** The name that a spelling stands for, whether or not it has quotes. */
  public static String unquote(String spelling) {
    if (spelling.length() < 2 || !spelling.startsWith("\"") || !spelling.endsWith("\"")) {
      return spelling;
    }
    byte[] bytes = unescape(spelling.substring(1, spelling.length() - 1));
    String name = new String(bytes, StandardCharsets.UTF_8);
    if (Arrays.equals(bytes(name), bytes)) {
      return name;
    }
    StringBuilder raw = new StringBuilder();
    for (byte b : bytes) {
      raw.append((char) (b >= 0 ? b : RAW_BYTE + (b & 0xFF)));
    }
    return raw.toString();
  }

  /** The bytes that the inside of a quoted string stands for. */
  public static byte[] unescape(String inside) {
    byte[] in = inside.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream out = new ByteArrayOutputStream(in.length);
    int i = 0;
    while (i < in.length) {
      boolean escape = in[i] == '\\';
      if (escape
          && i + 2 < in.length
          && HexFormat.isHexDigit(in[i + 1])
          && HexFormat.isHexDigit(in[i + 2])) {
        out.write(HexFormat.fromHexDigit(in[i + 1]) * 16 + HexFormat.fromHexDigit(in[i + 2]));
        i += 3;
      } else {
        out.write(in[i]);
        i += escape && i + 1 < in.length && in[i + 1] == '\\' ? 2 : 1;
      }
    }
    return out.toByteArray();
  }

  /** The inside of a quoted string that stands for these bytes. */
  public static String escape(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length);
    for (byte b : bytes) {
      if (b == '\\') {
        text.append("\\\\");
      } else if (b >= ' ' && b < 127 && b != '"') {
        text.append((char) b);
      } else {
        text.append('\\').append(HEX.toHexDigits(b));
      }
    }
    return text.toString();
  }

  private static byte[] bytes(String name) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int c : name.codePoints().toArray()) {
      if (c >= RAW_BYTE && c <= RAW_BYTE + 0xFF) {
        out.write(c - RAW_BYTE);
      } else {
        out.writeBytes(Character.toString(c).getBytes(StandardCharsets.UTF_8));
      }
    }
    return out.toByteArray();
  }
}
