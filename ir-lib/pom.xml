<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.philab</groupId>
    <artifactId>philab</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ir-lib</artifactId>
  <name>PhiLab ir-lib</name>
  <description>LLVM IR in Java: reading, writing, analysing and updating it.</description>

  <dependencies>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>1.5.2</version>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <quiet>true</quiet>
              <!-- The promised API of docs/library.md; ApiArchitectureTest compares the two. -->
              <sourceFileIncludes>
                <include>dev/philab/alias/*.java</include>
                <include>dev/philab/analysis/*.java</include>
                <include>dev/philab/cfg/*.java</include>
                <include>dev/philab/dataflow/*.java</include>
                <include>dev/philab/edit/*.java</include>
                <include>dev/philab/experiment/*.java</include>
                <include>dev/philab/experiment/orders/*.java</include>
                <include>dev/philab/experiment/search/*.java</include>
                <include>dev/philab/interp/*.java</include>
                <include>dev/philab/ir/*.java</include>
                <include>dev/philab/memoryssa/*.java</include>
                <include>dev/philab/pass/*.java</include>
                <include>dev/philab/pipeline/*.java</include>
                <include>dev/philab/proof/*.java</include>
                <include>dev/philab/sketch/*.java</include>
                <include>dev/philab/ssa/*.java</include>
                <include>dev/philab/ssa/removal/*.java</include>
                <include>dev/philab/ssa/update/*.java</include>
                <include>dev/philab/text/*.java</include>
                <include>dev/philab/trace/*.java</include>
                <include>dev/philab/transform/lcssa/*.java</include>
                <include>dev/philab/verify/*.java</include>
              </sourceFileIncludes>
              <additionalJOptions>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              </additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
